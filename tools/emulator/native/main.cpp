// Runs the sketch on this computer, and prints what it sends.
//
//     native SCANS [ROW COLUMN SYMBOL COLOUR]...    each tile with its two readings, in ADC counts
#include <stdio.h>
#include <stdlib.h>

#include "Arduino.h"

const int LINES = 32, HIGH_COUNTS = 820;

static PinStatus levels[A3 + 1];
static int readings[LINES][LINES][2];
static unsigned long microseconds;

SerialPort Serial;

// The line that a pair of multiplexers connects, or -1 unless just one of them is enabled.
static int selected(int s0, int first, int second) {
  if (levels[first] == levels[second]) return -1;
  int line = levels[first] == HIGH ? 16 : 0;
  for (int place = 0; place < 4; place++) line += levels[s0 + place] << place;
  return line;
}

// As cores/arduino/digital.cpp in arduino/ArduinoCore-renesas, it forgets an earlier digitalWrite.
void pinMode(uint8_t pin, PinMode mode) { levels[pin] = mode == INPUT_PULLUP ? HIGH : LOW; }

void digitalWrite(uint8_t pin, PinStatus level) { levels[pin] = level; }

PinStatus digitalRead(uint8_t pin) {
  if (pin != A0) return levels[pin];
  return analogRead(pin) >= HIGH_COUNTS ? HIGH : LOW;
}

int analogRead(uint8_t pin) {
  const int row = selected(2, 10, 11), column = selected(6, 12, A3);
  return row < 0 || column < 0 ? 0 : readings[row][column][pin - A0];
}

// Reading the clock moves it on, so that a wait ends.
unsigned long millis() { return (microseconds += 100) / 1000; }

void delayMicroseconds(unsigned int wait) { microseconds += wait; }

void SerialPort::begin(unsigned long) {}

int SerialPort::available() { return 0; }

int SerialPort::read() { return -1; }

size_t SerialPort::write(uint8_t data) { return putchar(data) != EOF; }

int main(int count, char **arguments) {
  if (count % 4 != 2) return 2;
  for (char **tile = arguments + 2; *tile; tile += 4) {
    const unsigned row = atoi(tile[0]), column = atoi(tile[1]);
    if (row >= LINES || column >= LINES) return 2;
    for (int channel = 0; channel < 2; channel++) readings[row][column][channel] = atoi(tile[2 + channel]);
  }
  setup();
  for (int scans = atoi(arguments[1]); scans > 0; scans--) loop();
}
