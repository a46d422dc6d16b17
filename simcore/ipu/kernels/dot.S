// A · B. Each worker leaves its part in S.
.equ ITEMS, 96
.equ SHARE, (ITEMS + WORKERS - 1) / WORKERS
.array A, 0x60000, f32, 2 * ITEMS, 1, 1
.array B, 0x80000, f32, 2 * ITEMS, 2, 0
.array S, 0x70000, f32, WORKERS

  { get $m7, $WSR
    setzi $a6, ZAACC_BITMASK }
  { and $m7, $m7, 7      // this worker
    uput $FP_CLR, $a6 }
  mul $m6, $m7, SHARE    // its first item
  sub $m5, ITEMS - 1, $m6
  min $m5, $m5, SHARE - 1  // its items, less 1
  brneg $m5, done
  shl $m6, $m6, 3
  setzi $m0, A
  add $m0, $m0, $m6
  setzi $m1, B
  add $m1, $m1, $m6
  ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
.align 8
  { rpt $m5, 0 ; fnop }
  { ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
    f32v2mac $a0:1, $a2:3 }
  f32v2mac $a0:1, $a2:3
  { setzi $m4, S
    f32v2gina $a4:5, $azeros, 0 }
  f32add $a4, $a4, $a5
  st32 $a4, $m4, $mzero, $m7
done:
  exitz $mzero
