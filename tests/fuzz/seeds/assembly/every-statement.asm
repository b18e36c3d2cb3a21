.target aie2ps
.partition 2column
.attach_to_group 2
START_JOB 0
  LOAD_PDI 1, @image
  SAVE_TIMESTAMPS 10
  APPLY_OFFSET_57 @first, 2, 0
  UC_DMA_WRITE_DES $r0, @list
  WAIT_UC_DMA $r0
  WRITE_32 0x9314, 0x00030000
  SAVE_TIMESTAMPS 11
  MASK_WRITE_32 0x9000, 0xff, 0x40
  WRITE_32_D 3, 0x9304, 0x1
  LAUNCH_JOB 1
  SAVE_TIMESTAMPS 12
END_JOB
START_JOB_DEFERRED 1
  WRITE_32 0x931c, 0
END_JOB
image:
.include "image.asm"
.endl image
EOF
.align 16
list:
  UC_DMA_BD 0, 0x9000, @first, 9, 0, 1
  UC_DMA_BD 0, 0x9030, @second, 9, 0, 0
first:
  .long 0x00000800
  .long 0x00000000
  .long 0x00000000
  .long 0x01000000
  .long 0x8040007f
  .long 0x0000000f
  .long 0x00300fff
  .long 0x0e000000
  .long 0x00000000
second:
  WORD 0x00000100
  WORD 0x00001000
  WORD 0x00000000
  WORD 0x00000000
  WORD 0x00000000
  WORD 0x00000000
  WORD 0x00000000
  WORD 0x02000000
  WORD 0x00000000

==> image.asm <==
START_JOB 2
  WRITE_32 0x4100000, 1 ; elsewhere
END_JOB
