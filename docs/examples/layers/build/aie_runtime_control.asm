; Made up: a network of three layers for VE2, with a timestamp mark before each and after the last.
; Each reads from DDR on column 0, and writes its result there.

.target aie2ps
.attach_to_group 0

START_JOB 0
  SAVE_TIMESTAMPS 10
  APPLY_OFFSET_57 @conv_in, 1, 0
  APPLY_OFFSET_57 @conv_out, 1, 2
  UC_DMA_WRITE_DES_SYNC @conv
  WAIT_TCTS TILE_0_0, SHIM_S2MM_0, 1
  SAVE_TIMESTAMPS 11
  APPLY_OFFSET_57 @fc_in, 1, 1
  APPLY_OFFSET_57 @fc_out, 1, 2
  UC_DMA_WRITE_DES_SYNC @fc
  WAIT_TCTS TILE_0_0, SHIM_S2MM_0, 1
  SAVE_TIMESTAMPS 12
  APPLY_OFFSET_57 @softmax_in, 1, 2
  APPLY_OFFSET_57 @softmax_out, 1, 3
  UC_DMA_WRITE_DES_SYNC @softmax
  WAIT_TCTS TILE_0_0, SHIM_S2MM_0, 1
  SAVE_TIMESTAMPS 13
END_JOB
EOF

.align 16
conv:
  UC_DMA_BD 0, 0x9000, @conv_in, 9, 0, 1
  UC_DMA_BD 0, 0x9030, @conv_out, 9, 0, 1
  UC_DMA_BD 0, 0x9304, @write, 1, 0, 1
  UC_DMA_BD 0, 0x9314, @read_four_times, 1, 0, 0
fc:
  UC_DMA_BD 0, 0x9000, @fc_in, 9, 0, 1
  UC_DMA_BD 0, 0x9030, @fc_out, 9, 0, 1
  UC_DMA_BD 0, 0x9304, @write, 1, 0, 1
  UC_DMA_BD 0, 0x9314, @read_once, 1, 0, 0
softmax:
  UC_DMA_BD 0, 0x9000, @softmax_in, 9, 0, 1
  UC_DMA_BD 0, 0x9030, @softmax_out, 9, 0, 1
  UC_DMA_BD 0, 0x9304, @write, 1, 0, 1
  UC_DMA_BD 0, 0x9314, @read_once, 1, 0, 0

.align 4
conv_in:
  .long 0x00001000  ; 16 KiB
  .long 0x00000000
  .long 0x00000000
  .long 0x00000000
  .long 0x80000000
  .long 0x00000000
  .long 0x00000000
  .long 0x02000000
  .long 0x00000000
conv_out:
  .long 0x00001000  ; 16 KiB
  .long 0x00000000
  .long 0x00000000
  .long 0x00000000
  .long 0x80000000
  .long 0x00000000
  .long 0x00000000
  .long 0x02000000
  .long 0x00000000
fc_in:
  .long 0x00020000  ; 512 KiB
  .long 0x00000000
  .long 0x00000000
  .long 0x00000000
  .long 0x80000000
  .long 0x00000000
  .long 0x00000000
  .long 0x02000000
  .long 0x00000000
fc_out:
  .long 0x00000400  ; 4 KiB
  .long 0x00004000
  .long 0x00000000
  .long 0x00000000
  .long 0x80000000
  .long 0x00000000
  .long 0x00000000
  .long 0x02000000
  .long 0x00000000
softmax_in:
  .long 0x00000400  ; 4 KiB
  .long 0x00004000
  .long 0x00000000
  .long 0x00000000
  .long 0x80000000
  .long 0x00000000
  .long 0x00000000
  .long 0x02000000
  .long 0x00000000
softmax_out:
  .long 0x00000400  ; 4 KiB
  .long 0x00000000
  .long 0x00000000
  .long 0x00000000
  .long 0x80000000
  .long 0x00000000
  .long 0x00000000
  .long 0x02000000
  .long 0x00000000
read_once:
  .long 0x00000000
read_four_times:
  .long 0x00030000
write:
  .long 0x80000001
