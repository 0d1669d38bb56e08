/* The micro:bit's nRF51822, a Cortex-M0. It has half of this flash: the rest is for the probe of everything, which is
   built for speed and only linked. The emulator refuses a program that does not fit the real chip. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
