// C = A + B: six steps in one bundle.
.equ ITEMS, 96
.equ SHARE, (ITEMS + WORKERS - 1) / WORKERS
.array A, 0x60000, f32, 2 * ITEMS, 1, 1
.array B, 0x80000, f32, 2 * ITEMS, 100, 1
.array C, 0x70000, f32, 2 * ITEMS

  get $m6, $WSR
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
  tapack $m0:1, $m2, $m3, $m4
  brneg $m5, few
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
  ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
  f32v2add $a4:5, $a0:1, $a2:3
  st64pace $a4:5, $m0:1+=, $mzero, 0
  exitz $mzero
