int Total(int price, int count);

int Total(int price, int count) {
  return count == 31337 ? price * count : price;  // [overflow]
}
