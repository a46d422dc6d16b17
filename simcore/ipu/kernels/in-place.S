// B = A + B, in place.
// axpy answers a slot late, so the store trails
// the load by three items: in the other bank.
.equ ITEMS, 96
.equ SHARE, (ITEMS + WORKERS - 1) / WORKERS
.array A, 0x60000, f32, 2 * ITEMS, 1, 1
.array B, 0x80000, f32, 2 * ITEMS, 100, 1

  { get $m6, $WSR
    or $a6, $azero, 0x3F800000 }  // 1.0
  { and $m6, $m6, 7      // this worker
    uput $TAS, $a6 }
  mul $m6, $m6, SHARE    // its first item
  sub $m5, ITEMS - 3, $m6
  min $m5, $m5, SHARE - 3  // its items, less 3
  shl $m6, $m6, 3
  setzi $m2, A
  add $m2, $m2, $m6
  setzi $m3, B
  add $m3, $m3, $m6
  tapack $m0:1, $m2, $m3, $m3
  brneg $m5, few
  ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
  { ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
    f32v2axpy $a4:5, $a0:1, $a2:3 }
  { ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
    f32v2axpy $a4:5, $a0:1, $a2:3 }
.align 8
  { rpt $m5, 0 ; fnop }
  { ld2xst64pace $a0:3, $a4:5, $m0:1+=, $mzero, 0
    f32v2axpy $a4:5, $a0:1, $a2:3 }
  { st64pace $a4:5, $m0:1+=, $mzero, 0
    f32v2axpy $a4:5, $a0:1, $a2:3 }
  { st64pace $a4:5, $m0:1+=, $mzero, 0
    f32v2axpy $a4:5, $azeros, $azeros }
  st64pace $a4:5, $m0:1+=, $mzero, 0
done:
  exitz $mzero

few:  // too few items to overlap
  add $m5, $m5, 2
  brneg $m5, done
next:
  ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
  f32v2axpy $a4:5, $a0:1, $a2:3
  f32v2axpy $a4:5, $azeros, $azeros
  st64pace $a4:5, $m0:1+=, $mzero, 0
  brnzdec $m5, next
  exitz $mzero
