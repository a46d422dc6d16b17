// C = A + B: six steps, six slots.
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
  setzi $m2, A
  setzi $m3, B
  setzi $m4, C
loop:
  ld64 $a0:1, $m2, $mzero, $m6
  ld64 $a2:3, $m3, $mzero, $m6
  f32v2add $a4:5, $a0:1, $a2:3
  st64 $a4:5, $m4, $mzero, $m6
  add $m6, $m6, 1
  brnzdec $m5, loop
done:
  exitz $mzero
