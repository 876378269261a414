#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Structs as bytes. One function, `transfer(archive, value)`, lists a struct's fields for both directions.
// Integers and floats' bits are LEB128; a string, vector or map is its length, then its items.
namespace shadetrim {

/// T or const T.
template <class Given, class T>
concept Maybe = std::same_as<std::remove_const_t<Given>, T>;

template <class Enum>
struct EnumField {
  Enum& value;
  std::remove_const_t<Enum> last;
};

/// An enumeration, which reading refuses past `last`.
template <class Enum>
EnumField<Enum> upTo(Enum& value, std::remove_const_t<Enum> last) {
  return {value, last};
}

class ArchiveWriter {
 public:
  std::string bytes;

  void operator()(const auto&... fields) { (write(fields), ...); }

 private:
  template <class T>
  void write(const T& value) {
    if constexpr (std::unsigned_integral<T>) {
      uint64_t rest = value;
      for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
      bytes += static_cast<char>(rest);
    } else {
      transfer(*this, value);
    }
  }
  void write(float value) { write(std::bit_cast<uint32_t>(value)); }
  void write(const std::string& text) {
    write(text.size());
    bytes += text;
  }
  template <class Enum>
  void write(const EnumField<Enum>& field) {
    write(static_cast<uint64_t>(field.value));
  }
  template <class T>
  void write(const std::vector<T>& items) {
    write(items.size());
    for (const T& item : items) write(item);
  }
  template <class Name, class T>
  void write(const std::map<Name, T>& items) {
    write(items.size());
    for (const auto& [name, item] : items) (*this)(name, item);
  }
  template <class T, size_t Size>
  void write(const std::array<T, Size>& items) {
    for (const T& item : items) write(item);
  }
};

class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : rest_(bytes) {}

  void operator()(auto&&... fields) { (read(fields), ...); }
  bool endedCleanly() const { return intact_ && rest_.empty(); }

 private:
  uint64_t readUpTo(uint64_t largest) {
    uint64_t value = 0;
    for (int shift = 0; intact_ && shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<uint8_t>(rest_[0]);
      rest_.remove_prefix(1);
      value |= uint64_t{byte & 0x7FU} << shift;
      if (byte >= 0x80) continue;
      if (value <= largest) return value;
      break;
    }
    intact_ = false;
    return 0;
  }

  template <class T>
  void read(T& value) {
    if constexpr (std::unsigned_integral<T>) {
      value = static_cast<T>(readUpTo(static_cast<T>(UINT64_MAX)));
    } else {
      transfer(*this, value);
    }
  }
  void read(float& value) { value = std::bit_cast<float>(static_cast<uint32_t>(readUpTo(UINT32_MAX))); }
  void read(std::string& text) {
    const uint64_t size = readUpTo(UINT64_MAX);
    intact_ = intact_ && size <= rest_.size();
    text = rest_.substr(0, intact_ ? size : 0);
    rest_.remove_prefix(text.size());
  }
  template <class Enum>
  void read(EnumField<Enum>& field) {
    field.value = static_cast<Enum>(readUpTo(static_cast<uint64_t>(field.last)));
  }
  template <class T>
  void read(std::vector<T>& items) {
    items.clear();
    // Grows as items arrive, so a false length allocates nothing.
    for (uint64_t left = readUpTo(rest_.size()); left > 0 && intact_; --left) read(items.emplace_back());
  }
  template <class Name, class T>
  void read(std::map<Name, T>& items) {
    items.clear();
    for (uint64_t left = readUpTo(rest_.size()); left > 0 && intact_; --left) {
      Name name;
      read(name);
      read(items[name]);
    }
  }
  template <class T, size_t Size>
  void read(std::array<T, Size>& items) {
    for (T& item : items) read(item);
  }

  std::string_view rest_;
  bool intact_ = true;
};

std::string toArchive(const auto&... values) {
  ArchiveWriter writer;
  writer(values...);
  return std::move(writer.bytes);
}

/// False if the bytes are not exactly these values.
[[nodiscard]] bool fromArchive(std::string_view bytes, auto&... values) {
  ArchiveReader reader(bytes);
  reader(values...);
  return reader.endedCleanly();
}

}  // namespace shadetrim
