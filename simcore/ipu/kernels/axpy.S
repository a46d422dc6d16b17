// B = 2·A + B. It needs two banks, in any region.
.equ ITEMS, 96
.equ SHARE, (ITEMS + WORKERS - 1) / WORKERS
.array A, 0x60000, f32, 2 * ITEMS, 1, 1
.array B, 0x80000, f32, 2 * ITEMS, 100, 1

  { get $m6, $WSR
    or $a6, $azero, 0x40000000 }  // 2.0
  { and $m6, $m6, 7      // this worker
    uput $TAS, $a6 }
  mul $m6, $m6, SHARE    // its first item
  sub $m5, ITEMS - 1, $m6
  min $m5, $m5, SHARE - 1  // its items, less 1
  brneg $m5, done
  shl $m6, $m6, 3
  setzi $m2, A
  add $m2, $m2, $m6
  setzi $m3, B
  add $m3, $m3, $m6
  tapack $m0:1, $m2, $m3, $m3
  ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
  f32v2axpy $azeros, $a0:1, $a2:3
.align 8
  { rpt $m5, 1 ; fnop }
  { ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
    f32v2axpy $a4:5, $azeros, $azeros }
  { st64pace $a4:5, $m0:1+=, $mzero, 0
    f32v2axpy $azeros, $a0:1, $a2:3 }
  f32v2axpy $a4:5, $azeros, $azeros
  st64pace $a4:5, $m0:1+=, $mzero, 0
done:
  exitz $mzero
