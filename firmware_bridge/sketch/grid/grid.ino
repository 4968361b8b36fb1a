// The tabletop companion's sensor grid, for an Arduino Uno (R3 or R4) or Mega.
// It scans the matrix ten times a second and sends every row as it is. The computer does the rest.
// So far it has only run in an emulator, and has never been compiled with the R4's own core.
// The board must work at 5 V and read from 0 to 1023: the matrix would damage a 3.3 V one.

// Set these four for your board, then upload.
#define GRID_ROWS 5  // 1 to 19.
#define GRID_COLUMNS 5  // 1 to 19.
#define GRID_IDENTITY 0  // 0 for reed switches, 1 for tiles with resistors.
#define GRID_BUTTON 0  // 1 with an end-of-turn button between A2 and ground.

static_assert(GRID_ROWS >= 1 && GRID_ROWS <= 19, "GRID_ROWS is from 1 to 19");
static_assert(GRID_COLUMNS >= 1 && GRID_COLUMNS <= 19, "GRID_COLUMNS is from 1 to 19");

// One or two CD74HC4067 multiplexers that share their select pins. The second has lines 16 to 18.
struct Bank {
  uint8_t select[4];
  uint8_t enable[2];  // Active low.
};

const Bank ROW_BANK = {{2, 3, 4, 5}, {10, 11}};
const Bank COLUMN_BANK = {{6, 7, 8, 9}, {12, A3}};
const uint8_t SYMBOL_PIN = A0;  // The only sense pin of the occupancy build.
const uint8_t COLOUR_PIN = A1;
const uint8_t BUTTON_PIN = A2;

const uint8_t PROTOCOL_VERSION = 1;
const unsigned long SCAN_MS = 100;
const unsigned long BUTTON_STEADY_MS = 20;
const unsigned int SETTLE_US = 30;  // Six time constants of 10 kilohms and 500 pF of wire.
const int EMPTY_BELOW = 20;         // ADC counts. The largest resistor reads about 60.

uint16_t crc;
uint32_t scans = 0;
uint16_t presses = 0;

// CRC-16/CCITT, whose polynomial is x^16 + x^12 + x^5 + 1, a whole byte at a step.
void addToCrc(uint8_t data) {
  uint16_t quotient = (crc >> 8) ^ data;
  quotient ^= quotient >> 4;
  crc = (crc << 8) ^ (quotient << 12) ^ (quotient << 5) ^ quotient;
}

void put(char letter) {
  addToCrc(letter);
  Serial.write(letter);
}

void putText(const char *text) {
  while (*text) put(*text++);
}

void putDecimal(uint32_t number) {
  if (number >= 10) putDecimal(number / 10);
  put('0' + number % 10);
}

void putField(uint32_t number) {
  put(' ');
  putDecimal(number);
}

void putHex(uint16_t number, uint8_t digits) {
  while (digits--) put("0123456789ABCDEF"[(number >> (4 * digits)) & 15]);
}

void beginLine(const char *kind) {
  Serial.write('$');
  crc = 0xFFFF;
  putText(kind);
}

void endLine() {
  Serial.write('*');
  putHex(crc, 4);
  Serial.write('\n');
}

void sendHello() {
  beginLine("GRID");
  putField(PROTOCOL_VERSION);
  putText(GRID_IDENTITY ? " identity" : " occupancy");
  putField(GRID_ROWS);
  putField(GRID_COLUMNS);
  putField(GRID_BUTTON ? 1 : 0);
  endLine();
}

void setUpBank(const Bank &bank) {
  for (uint8_t pin : bank.select) pinMode(pin, OUTPUT);
  for (uint8_t pin : bank.enable) {
    digitalWrite(pin, HIGH);
    pinMode(pin, OUTPUT);
    digitalWrite(pin, HIGH);  // On an R4, pinMode drives the pin low.
  }
}

void selectLine(const Bank &bank, uint8_t line) {
  digitalWrite(bank.enable[line < 16], HIGH);  // The other multiplexer lets go first.
  for (uint8_t place = 0; place < 4; place++) {
    digitalWrite(bank.select[place], (line >> place) & 1 ? HIGH : LOW);
  }
  digitalWrite(bank.enable[line >= 16], LOW);
}

void sendCell() {
  if (!GRID_IDENTITY) return put(digitalRead(SYMBOL_PIN) ? '#' : '.');
  const int symbol = analogRead(SYMBOL_PIN);
  const int colour = analogRead(COLOUR_PIN);
  if (symbol < EMPTY_BELOW && colour < EMPTY_BELOW) return put('.');
  putHex(symbol, 3);
  putHex(colour, 3);
}

// Each cell is sent as it is read, so no picture is kept and size costs no memory.
void sendRow(uint8_t row) {
  selectLine(ROW_BANK, row);
  beginLine("R");
  putField(scans);
  putField(row);
  put(' ');
  for (uint8_t column = 0; column < GRID_COLUMNS; column++) {
    selectLine(COLUMN_BANK, column);
    delayMicroseconds(SETTLE_US);
    sendCell();
  }
  endLine();
}

void watchButton() {
  static bool down = true;  // So that a button held at power-up, or stuck, isn't a press.
  static bool latest = true;
  static unsigned long since = 0;
  const bool reading = digitalRead(BUTTON_PIN) == LOW;
  if (reading != latest) {
    latest = reading;
    since = millis();
  } else if (reading != down && millis() - since >= BUTTON_STEADY_MS) {
    down = reading;
    presses += down;
  }
}

// Between two lines, never within one.
void attend() {
  if (GRID_BUTTON) watchButton();
  bool asked = false;
  for (int waiting = Serial.available(); waiting > 0; waiting--) asked |= Serial.read() == '?';
  if (asked) sendHello();
}

void setup() {
  setUpBank(ROW_BANK);
  setUpBank(COLUMN_BANK);
  pinMode(SYMBOL_PIN, INPUT);
  pinMode(BUTTON_PIN, INPUT_PULLUP);
  Serial.begin(115200);
  sendHello();
}

void loop() {
  const unsigned long started = millis();
  scans++;
  for (uint8_t row = 0; row < GRID_ROWS; row++) {
    sendRow(row);
    attend();
  }
  beginLine("B");
  putField(scans);
  putField(presses);
  endLine();
  while (millis() - started < SCAN_MS) attend();
}
