/* Runs the grid's firmware in simavr, with the multiplexers and the matrix of the build guide around it.
 *
 *     harness MCU FIRMWARE.elf BOOTLOADER.hex
 *
 * The board starts as at power-up, and time passes only when asked for. Commands
 * come on standard input, one a line:
 *     cell ROW COLUMN MV MV    the millivolts on A0 and A1 while that cell is selected
 *     button 0|1               1 is held down
 *     send BYTE                to the UART
 *     reset                    by the reset pin, as when the port is opened
 *     run MICROSECONDS         answers with a line: what the UART sent meanwhile, in hexadecimal
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <avr_adc.h>
#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <sim_hex.h>

enum { ROW_S0 = 0, COLUMN_S0 = 4, ROW_ENABLE = 8, COLUMN_ENABLE = 10, SENSE = 12, BUTTON, PINS };
enum { LINES = 32, SUPPLY_MV = 5000, HIGH_MV = 3000, CYCLES_PER_US = 16 };
enum { LARGEST_RAM = 0x2200, LONGEST_POLLING_LOOP = 256 /* Instructions. */, SMALLEST_BOOT_SECTION = 512 };

/* D2 to D12, A3, A0 and A2. */
static const char *const UNO[PINS] = {"D2", "D3", "D4", "D5", "D6", "D7", "B0",
                                      "B1", "B2", "B3", "B4", "C3", "C0", "C2"};
static const char *const MEGA[PINS] = {"E4", "E5", "G5", "E3", "H3", "H4", "H5",
                                       "H6", "B4", "B5", "B6", "F3", "F0", "F2"};

static avr_t *avr;
static const char *const *pin_names;
static avr_irq_t *pins[PINS];
static int levels[SENSE], millivolts[LINES][LINES][2], held;
static FILE *answers;

/* The line that a pair of multiplexers connects, or -1 unless just one of them is enabled. */
static int selected(int s0, int enable) {
  if (levels[enable] == levels[enable + 1]) return -1;
  return levels[s0] | levels[s0 + 1] << 1 | levels[s0 + 2] << 2 | levels[s0 + 3] << 3 | levels[enable] << 4;
}

static int sensed(int channel) {
  const int row = selected(ROW_S0, ROW_ENABLE), column = selected(COLUMN_S0, COLUMN_ENABLE);
  return row < 0 || column < 0 ? 0 : millivolts[row][column][channel];
}

static void drive(int pin, int level) {
  /* A reset clears the port's register, and a filtered pin would not be told its level again. */
  pins[pin]->flags &= ~IRQ_FLAG_FILTERED;
  avr_raise_irq(pins[pin], level);
}

static void on_select(avr_irq_t *irq, uint32_t level, void *pin) {
  levels[(intptr_t)pin] = level & 1;
  drive(SENSE, sensed(0) >= HIGH_MV);
}

static void on_conversion(avr_irq_t *irq, uint32_t value, void *unused) {
  for (int channel = 0; channel < 2; channel++)
    avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + channel), sensed(channel));
}

static void on_byte(avr_irq_t *irq, uint32_t byte, void *unused) { fprintf(answers, "%02x", byte & 255); }

static void stay_awake(avr_t *unused, avr_cycle_count_t cycles) {}

/* Otherwise simavr checks an interrupt pin at every cycle while it is low, as D2 and D3 often are. */
static void on_reset(avr_io_t *unused) {
  for (int pin = 0; pin < EXTINT_COUNT; pin++) avr_extint_set_strict_lvl_trig(avr, pin, 0);
}

static void ignore_write(avr_t *unused, avr_io_addr_t address, uint8_t value, void *parameter) {}

/* It saves work, and changes neither what the sketch sends nor when. */
static void spare_unused_peripherals(void) {
  /* Arduino's core sets timers 1 to 5 up for analogWrite, in a mode that simavr steps every 64 cycles. */
  static const avr_io_addr_t timer_modes[] = {0x80, 0xB0, 0x90, 0xA0, 0x120}; /* TCCR1A to TCCR5A. */
  for (size_t timer = 0; timer < sizeof timer_modes / sizeof *timer_modes; timer++) {
    avr_io_write_t *write = &avr->io[AVR_DATA_TO_IO(timer_modes[timer])].w.c;
    if (*write) *write = ignore_write;
  }
  /* Peripherals are reset in the order of this list, and the hook must follow them. */
  static avr_io_t hook = {.kind = "reset hook", .reset = on_reset};
  avr_io_t **last = &avr->io_port;
  while (*last) last = &(*last)->next;
  *last = &hook;
  on_reset(&hook);
}

static avr_irq_t *uart(int irq) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), irq); }

static avr_cycle_count_t next_event(void) {
  return avr->cycle_timers.timer ? avr->cycle_timers.timer->when : UINT64_MAX;
}

/* Runs a few instructions, and returns 0 if the firmware crashed.
 *
 * A loop that leaves every register and all memory as it found them repeats until a peripheral acts.
 * Whole rounds of it are skipped, which saves most of the work and changes no timing.
 */
static int advance(avr_cycle_count_t end) {
  static uint8_t memory[LARGEST_RAM], status[sizeof avr->sreg];
  const avr_flashaddr_t pc = avr->pc;
  const avr_cycle_count_t start = avr->cycle, event = next_event();
  memcpy(memory, avr->data, avr->ramend + 1);
  memcpy(status, avr->sreg, sizeof status);
  for (int step = 0; step < LONGEST_POLLING_LOOP && avr->cycle < end; step++) {
    const int state = avr_run(avr);
    if (state == cpu_Done || state == cpu_Crashed) return 0;
    if (avr->pc != pc || state != cpu_Running || avr->interrupt_state || next_event() != event) continue;
    if (memcmp(status, avr->sreg, sizeof status) || memcmp(memory, avr->data, avr->ramend + 1)) continue;
    const avr_cycle_count_t round = avr->cycle - start, limit = event < end ? event : end;
    if (round && limit > avr->cycle) avr->cycle += (limit - avr->cycle - 1) / round * round;
  }
  return 1;
}

static int run(int microseconds) {
  static avr_cycle_count_t end; /* A sleep overshoots it, and the next run is that much shorter. */
  end += (avr_cycle_count_t)microseconds * CYCLES_PER_US;
  /* On a write to a port, simavr raises its pulled-up pins unless told what holds them. */
  const char *button = pin_names[BUTTON];
  avr_ioport_external_t outside = {.name = button[0], .mask = 1 << 2, .value = !held << 2};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(button[0]), &outside);
  drive(BUTTON, !held);
  /* Otherwise simavr prints each line, and sleeps in real time while the firmware polls. */
  uint32_t flags = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
  while (avr->cycle < end)
    if (!advance(end)) return 0;
  fputc('\n', answers);
  return fflush(answers) == 0;
}

static int load_bootloader(const char *path) {
  uint32_t size, address;
  uint8_t *code = read_ihex_file(path, &size, &address);
  if (!code) return 0;
  /* Debian 12's build of optiboot runs 20 bytes past the end of flash. Its jumps are all relative, so it
   * runs unchanged from the next larger boot section. */
  if (address + size > avr->flashend + 1) address -= SMALLEST_BOOT_SECTION;
  avr_loadcode(avr, code, size, address);
  free(code);
  avr->pc = avr->reset_pc = address;
  avr->codeend = avr->flashend;
  return 1;
}

int main(int count, char **arguments) {
  /* simavr logs to both streams. */
  answers = fdopen(dup(STDOUT_FILENO), "w");
  if (count != 4 || !freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr)) return 2;
  static elf_firmware_t firmware;
  if (elf_read_firmware(arguments[2], &firmware) || !(avr = avr_make_mcu_by_name(arguments[1]))) return 2;
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  if (avr->ramend >= LARGEST_RAM || !load_bootloader(arguments[3])) return 2;
  avr->frequency = CYCLES_PER_US * 1000000;
  avr->vcc = avr->avcc = avr->aref = SUPPLY_MV;
  avr->sleep = stay_awake;
  spare_unused_peripherals();

  pin_names = strcmp(avr->mmcu, "atmega2560") ? UNO : MEGA;
  for (intptr_t pin = 0; pin < PINS; pin++) {
    pins[pin] = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(pin_names[pin][0]), pin_names[pin][1] - '0');
    if (pin < SENSE) avr_irq_register_notify(pins[pin], on_select, (void *)pin);
  }
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER), on_conversion, NULL);
  avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_byte, NULL);

  char line[80];
  while (fgets(line, sizeof line, stdin)) {
    unsigned row, column;
    int first, second;
    if (sscanf(line, "cell %u %u %d %d", &row, &column, &first, &second) == 4 && row < LINES && column < LINES) {
      millivolts[row][column][0] = first;
      millivolts[row][column][1] = second;
    } else if (sscanf(line, "send %d", &first) == 1) {
      avr_raise_irq(uart(UART_IRQ_INPUT), first);
    } else if (sscanf(line, "run %d", &first) == 1) {
      if (!run(first)) return 1;
    } else if (strcmp(line, "reset\n") == 0) {
      avr_reset(avr);
      avr_regbit_set(avr, avr->reset_flags.extrf); /* Without it, optiboot starts the sketch at once. */
    } else if (sscanf(line, "button %d", &held) != 1) {
      return 2;
    }
  }
  return 0;
}
