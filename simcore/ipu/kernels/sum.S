// The sum of A. Each worker leaves its part in S.
.equ ITEMS, 96
// ld128 takes items in aligned twos.
.equ SHARE, ((ITEMS - 1) / (2 * WORKERS) + 1) * 2
.array A, 0x80000, f32, 2 * ITEMS, 1, 1
.array S, 0x70000, f32, WORKERS

  { get $m7, $WSR
    setzi $a6, ZAACC_BITMASK }
  { and $m7, $m7, 7      // this worker
    uput $FP_CLR, $a6 }
  { mul $m6, $m7, SHARE  // its first item
    zero $a0:1 }
  { sub $m5, ITEMS, $m6
    zero $a2:3 }
  min $m5, $m5, SHARE    // its items
  brneg $m5, done
  and $m3, $m5, 1
  shr $m5, $m5, 1
  shl $m6, $m6, 3
  setzi $m2, A
.align 8
  { rpt $m5, 0 ; fnop }
  { ld128step $a0:3, $m2, $m6+=, 1
    f32v4acc $a0:3 }
  { brz $m3, total
    f32v4acc $a0:3 }
  { ld64 $a0:1, $m2, $m6, 0  // an odd item
    zero $a2:3 }
  f32v4acc $a0:3
total:
  { setzi $m4, S
    f32v2gina $a4:5, $azeros, 0 }
  f32v2gina $a6:7, $azeros, 0
  f32v2add $a4:5, $a4:5, $a6:7
  f32add $a4, $a4, $a5
  st32 $a4, $m4, $mzero, $m7
done:
  exitz $mzero
