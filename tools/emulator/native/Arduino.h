// The part of Arduino's API that the sketch may use, with the types of api/Common.h in
// arduino/ArduinoCore-API, which the 32-bit cores share. It is no board's real core.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum PinStatus { LOW, HIGH };
enum PinMode { INPUT, OUTPUT, INPUT_PULLUP };

const uint8_t A0 = 14, A1 = 15, A2 = 16, A3 = 17;

void pinMode(uint8_t pin, PinMode mode);
void digitalWrite(uint8_t pin, PinStatus level);
PinStatus digitalRead(uint8_t pin);
int analogRead(uint8_t pin);
unsigned long millis();
void delayMicroseconds(unsigned int microseconds);

struct SerialPort {
  void begin(unsigned long baud);
  int available();
  int read();
  size_t write(uint8_t data);
};

extern SerialPort Serial;

void setup();
void loop();
