; Made up: C = A x B for VE2. Each is 256 x 256; A and B are int16, and C is int32.
; C is made in 64 blocks of 32 x 32, and each needs 32 rows of A and 32 columns of B.
; The design keeps neither on chip, so both are read 8 times.

.target aie2ps
.attach_to_group 0

START_JOB 0
  APPLY_OFFSET_57 @a_rows, 1, 0
  APPLY_OFFSET_57 @b_columns, 1, 1
  APPLY_OFFSET_57 @c_blocks, 1, 2
  UC_DMA_WRITE_DES_SYNC @start
  WAIT_TCTS TILE_0_0, SHIM_S2MM_0, 1
END_JOB
EOF

.align 16
start:
  UC_DMA_BD 0, 0x9000, @a_rows, 9, 0, 1
  UC_DMA_BD 0, 0x9030, @b_columns, 9, 0, 1
  UC_DMA_BD 0, 0x9060, @c_blocks, 9, 0, 1
  UC_DMA_BD 0, 0x9304, @queue_c, 1, 0, 1
  UC_DMA_BD 0, 0x9314, @queue_a, 1, 0, 1
  UC_DMA_BD 0, 0x931c, @queue_b, 1, 0, 0

.align 4
a_rows:
  .long 0x00001000  ; 32 rows, in words
  .long 0x00000000
  .long 0x00000000
  .long 0x00000000
  .long 0x80000000  ; bursts of 256 bytes
  .long 0x00000000
  .long 0x00700fff  ; each run takes the next 32, and the ninth the first
  .long 0x02000000  ; valid
  .long 0x00000000
b_columns:
  .long 0x00008000  ; all of B
  .long 0x00000000
  .long 0x00000000
  .long 0x01000000  ; 32 columns of a row
  .long 0x9000007f  ; 256 rows, 128 words apart
  .long 0x0000000f  ; then the next 32 columns
  .long 0x00000000
  .long 0x02000000  ; valid
  .long 0x00000000
c_blocks:
  .long 0x00010000  ; all of C, which is stored block by block
  .long 0x00000000
  .long 0x00000000
  .long 0x00000000
  .long 0x80000000
  .long 0x00000000
  .long 0x00000000
  .long 0x02000000  ; valid
  .long 0x00000000
queue_a:
  .long 0x003f0000  ; descriptor 0, 64 times
queue_b:
  .long 0x00070001  ; descriptor 1, 8 times
queue_c:
  .long 0x80000002  ; descriptor 2, once, with a token
