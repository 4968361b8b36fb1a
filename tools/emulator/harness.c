/* Runs the grid's firmware in simavr, with the multiplexers and the matrix of the build guide around it.
 *
 *     harness MCU FIRMWARE.elf
 *
 * Time passes only when asked for. Commands come on standard input, one a line:
 *     cell ROW COLUMN MV MV    the millivolts on A0 and A1 while that cell is selected
 *     button 0|1               1 is held down
 *     send BYTE                to the UART
 *     reset
 *     run MICROSECONDS         answers with a line: what the UART sent meanwhile, in hexadecimal
 */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <avr_adc.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>

enum { ROW_S0 = 0, COLUMN_S0 = 4, ROW_ENABLE = 8, COLUMN_ENABLE = 10, SENSE = 12, BUTTON, PINS };
enum { LINES = 32, SUPPLY_MV = 5000, HIGH_MV = 3000, CYCLES_PER_US = 16 };

/* D2 to D12, A3, A0 and A2. */
static const char *const UNO[PINS] = {"D2", "D3", "D4", "D5", "D6", "D7", "B0",
                                      "B1", "B2", "B3", "B4", "C3", "C0", "C2"};
static const char *const MEGA[PINS] = {"E4", "E5", "G5", "E3", "H3", "H4", "H5",
                                       "H6", "B4", "B5", "B6", "F3", "F0", "F2"};

static avr_t *avr;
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

static avr_irq_t *uart(int irq) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), irq); }

static int run(int microseconds) {
  static avr_cycle_count_t owed; /* A sleep overshoots, and the next run makes up for it. */
  const avr_cycle_count_t wanted = (avr_cycle_count_t)microseconds * CYCLES_PER_US;
  const avr_cycle_count_t start = avr->cycle;
  /* On a write to a port, simavr raises its pulled-up pins unless told what holds them. */
  const char *button = (strcmp(avr->mmcu, "atmega2560") ? UNO : MEGA)[BUTTON];
  avr_ioport_external_t outside = {.name = button[0], .mask = 1 << 2, .value = !held << 2};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(button[0]), &outside);
  drive(BUTTON, !held);
  /* Otherwise simavr prints each line, and sleeps in real time while the firmware polls. */
  uint32_t flags = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
  while (avr->cycle - start + owed < wanted) {
    const int state = avr_run(avr);
    if (state == cpu_Done || state == cpu_Crashed) return 0;
  }
  owed = avr->cycle - start + owed - wanted;
  fputc('\n', answers);
  return fflush(answers) == 0;
}

int main(int count, char **arguments) {
  /* simavr logs to standard output. */
  answers = fdopen(dup(STDOUT_FILENO), "w");
  if (count != 3 || !freopen("/dev/null", "w", stdout)) return 2;
  static elf_firmware_t firmware;
  if (elf_read_firmware(arguments[2], &firmware) || !(avr = avr_make_mcu_by_name(arguments[1]))) return 2;
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  avr->frequency = CYCLES_PER_US * 1000000;
  avr->vcc = avr->avcc = avr->aref = SUPPLY_MV;
  avr->sleep = stay_awake;

  const char *const *names = strcmp(avr->mmcu, "atmega2560") ? UNO : MEGA;
  for (intptr_t pin = 0; pin < PINS; pin++) {
    pins[pin] = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(names[pin][0]), names[pin][1] - '0');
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
    } else if (sscanf(line, "button %d", &held) != 1) {
      return 2;
    }
  }
  return 0;
}
