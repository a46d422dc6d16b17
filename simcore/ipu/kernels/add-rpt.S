// C = A + B: rpt loops for free.
.equ ITEMS, 96
.equ SHARE, (ITEMS + WORKERS - 1) / WORKERS
.array A, 0x60000, f32, 2 * ITEMS, 1, 1
.array B, 0x80000, f32, 2 * ITEMS, 100, 1
.array C, 0x70000, f32, 2 * ITEMS

  get $m6, $WSR
  and $m6, $m6, 7        // this worker
  mul $m6, $m6, SHARE    // its first item
  sub $m5, ITEMS - 1, $m6
  min $m5, $m5, SHARE - 1  // its items, less 1
  brneg $m5, done
  shl $m6, $m6, 3
  setzi $m2, A
  add $m2, $m2, $m6
  setzi $m3, B
  add $m3, $m3, $m6
  setzi $m4, C
  add $m4, $m4, $m6
  ld64step $a0:1, $mzero, $m2+=, 1
  ld64step $a2:3, $mzero, $m3+=, 1
.align 8
  { rpt $m5, 2 ; fnop }
  { ld64step $a0:1, $mzero, $m2+=, 1
    f32v2add $a4:5, $a0:1, $a2:3 }
  { ld64step $a2:3, $mzero, $m3+=, 1
    fnop }
  { st64step $a4:5, $mzero, $m4+=, 1
    fnop }
  f32v2add $a4:5, $a0:1, $a2:3
  st64step $a4:5, $mzero, $m4+=, 1
done:
  exitz $mzero
