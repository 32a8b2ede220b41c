// What a call in C++ is written with. It comes before the student's code, so it includes little,
// and knows the library's types only by their members. It keeps to C++11.
#pragma GCC system_header

#include <iosfwd>
#include <type_traits>
#include <utility>

void markwell_begin();

namespace markwell {

void start();
// The caller would own what is `returned`, and cannot know how to free it. That is no leak.
void end(const volatile void *returned);
void put(const char *text);
void put_signed(long long number);
void put_unsigned(unsigned long long number);
void put_real(double number, bool is_float);
void put_text(const char *text, unsigned long most, bool stops);
// What is written to this stream before `end_object` is an object's printed form.
std::ostream &start_object();
void end_object();

// Of the overloads that fit a value, the one with the highest rank is taken.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool B> using If = typename std::enable_if<B>::type;
template <class T> using Plain = typename std::remove_cv<T>::type;

template <class T> void write(T &value);

template <class T> void write_items(T &items) {
    for (auto &&item : items) {
        markwell::write(item);
        put(",");
    }
}

template <std::size_t I, class T> If<I == std::tuple_size<Plain<T>>::value> write_fields(T &) {}

template <std::size_t I, class T> If<(I < std::tuple_size<Plain<T>>::value)> write_fields(T &value) {
    using std::get;
    markwell::write(get<I>(value));
    put(",");
    write_fields<I + 1>(value);
}

template <class T> If<std::is_arithmetic<T>::value> write(T &value, Rank<13>) {
    char letter = static_cast<char>(std::is_same<Plain<T>, char>::value ? value : 0);
    if (std::is_same<Plain<T>, bool>::value) put(value ? "True" : "False");
    else if (std::is_same<Plain<T>, char>::value) put_text(&letter, 1, false);
    else if (std::is_floating_point<T>::value) put_real(value, std::is_same<Plain<T>, float>::value);
    else if (std::is_signed<T>::value) put_signed(value);
    else put_unsigned(value);
}

template <class T, std::size_t N> void write(T (&items)[N], Rank<12>) {
    if (std::is_same<Plain<T>, char>::value) return put_text(reinterpret_cast<const char *>(items), N, true);
    put("[");
    write_items(items);
    put("]");
}

template <class T>
If<std::is_pointer<T>::value || std::is_same<Plain<T>, decltype(nullptr)>::value> write(T &value, Rank<11>) {
    if (value == nullptr) put("None");
    else if (std::is_convertible<T, const char *>::value) put_text((const char *)value, -1UL, true);
    else put("opaque('a pointer')");
}

// A string or a view of one.
template <class T> If<std::is_same<typename T::traits_type::char_type, char>::value> write(T &value, Rank<10>) {
    put_text(value.data(), value.size(), false);
}

// A smart pointer would print its address.
template <class T, class = typename T::element_type> auto write(T &value, Rank<9>) -> decltype(void(value.get())) {
    put(value.get() ? "opaque('a pointer')" : "None");
}

template <class T, class = typename T::mapped_type> auto write(T &entries, Rank<8>) -> decltype(void(entries.begin())) {
    put("{");
    for (auto &&entry : entries) {
        markwell::write(entry.first);
        put(":");
        markwell::write(entry.second);
        put(",");
    }
    put("}");
}

template <class T, class = typename T::key_type> auto write(T &items, Rank<7>) -> decltype(void(items.begin())) {
    put("set([");
    write_items(items);
    put("])");
}

// The library's sequences are lists, even if the student has given them an operator<<.
template <class T> auto write(T &items, Rank<6>) -> decltype(void(items.max_size()), void(items.begin())) {
    put("[");
    write_items(items);
    put("]");
}

template <class T> If<(std::tuple_size<Plain<T>>::value >= 0)> write(T &value, Rank<5>) {
    put("(");
    write_fields<0>(value);
    put(")");
}

template <class T> auto write(T &value, Rank<4>) -> decltype(void(value.has_value()), void(*value)) {
    if (value.has_value()) markwell::write(*value);
    else put("None");
}

// An element of a vector<bool>.
template <class T> auto write(T &value, Rank<3>) -> decltype(void(static_cast<bool>(value)), void(&Plain<T>::flip)) {
    put(value ? "True" : "False");
}

template <class T> auto write(T &value, Rank<2>) -> decltype(void(std::declval<std::ostream &>() << value)) {
    start_object() << value;
    end_object();
}

template <class T> auto write(T &items, Rank<1>) -> decltype(void(items.begin() != items.end())) {
    put("[");
    write_items(items);
    put("]");
}

template <class T> If<std::is_enum<T>::value> write(T &value, Rank<1>) {
    put_signed(static_cast<long long>(value));
}

template <class T> void write(T &, Rank<0>) {
    put("opaque('an object without an operator<<')");
}

template <class T> void write(T &value) {
    markwell::write(value, Rank<13>());
}

// After `expression, Void()`, a value has been written. With none, the comma is the built-in one.
struct Void {};
struct Written {};

template <class T> If<!std::is_function<T>::value> end_with(T *pointer, Rank<1>) {
    end(pointer);
}

template <class T> void end_with(T &, Rank<0>) {
    end(nullptr);
}

template <class T> Written operator,(T &&value, Void) {
    start();
    markwell::write(value);
    markwell::end_with(value, Rank<1>());
    return Written();
}

inline void finish(Written) {}

inline void finish(Void) {
    start();
    put("None");
    end(nullptr);
}

} // namespace markwell

#define MARKWELL_SHOW(...) ::markwell::finish((__VA_ARGS__, ::markwell::Void()))
