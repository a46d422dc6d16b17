// C = 2·A + B in two loops, by way of T.
.equ ITEMS, 96
.equ SHARE, (ITEMS + WORKERS - 1) / WORKERS
.array A, 0x60000, f32, 2 * ITEMS, 1, 1
.array B, 0x80000, f32, 2 * ITEMS, 100, 1
.array C, 0x70000, f32, 2 * ITEMS
.array T, 0x50000, f32, 2 * ITEMS

  { get $m6, $WSR
    or $a6, $azero, 0x40000000 }  // 2.0
  and $m6, $m6, 7        // this worker
  mul $m6, $m6, SHARE    // its first item
  sub $m5, ITEMS - 2, $m6
  min $m5, $m5, SHARE - 2  // its items, less 2
  shl $m6, $m6, 3
  setzi $m2, A
  add $m2, $m2, $m6
  setzi $m3, B
  add $m3, $m3, $m6
  setzi $m4, C
  add $m4, $m4, $m6
  setzi $m7, T
  add $m7, $m7, $m6
  brneg $m5, few

// T = 2·A
  ld64step $a0:1, $mzero, $m2+=, 1
  { ld64step $a0:1, $mzero, $m2+=, 1
    f32v2mul $a4:5, $a6:B, $a0:1 }
  tapack $m0:1, $m2, $mzero, $m7
.align 8
  { rpt $m5, 0 ; fnop }
  { ldst64pace $a0:1, $a4:5, $m0:1+=, $mzero, 0
    f32v2mul $a4:5, $a6:B, $a0:1 }
  { st64pace $a4:5, $m0:1+=, $mzero, 0
    f32v2mul $a4:5, $a6:B, $a0:1 }
  st64pace $a4:5, $m0:1+=, $mzero, 0

// C = T + B
  tapack $m0:1, $m7, $m3, $m4
  ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
  { ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
    f32v2add $a4:5, $a0:1, $a2:3 }
.align 8
  { rpt $m5, 0 ; fnop }
  { ld2xst64pace $a0:3, $a4:5, $m0:1+=, $mzero, 0
    f32v2add $a4:5, $a0:1, $a2:3 }
  { st64pace $a4:5, $m0:1+=, $mzero, 0
    f32v2add $a4:5, $a0:1, $a2:3 }
  st64pace $a4:5, $m0:1+=, $mzero, 0
done:
  exitz $mzero

few:  // too few items to overlap
  add $m5, $m5, 1
  brneg $m5, done
  ld64 $a0:1, $m2, 0
  ld64 $a2:3, $m3, 0
  f32v2mul $a4:5, $a6:B, $a0:1
  st64 $a4:5, $m7, 0
  f32v2add $a4:5, $a4:5, $a2:3
  st64 $a4:5, $m4, 0
  exitz $mzero
