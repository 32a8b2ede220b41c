// Makes one call in C++, and reports what it returns or throws.
#pragma GCC system_header

#include <cxxabi.h>
#include <exception>
#include <sstream>
#include <typeinfo>

#include "calls.hpp"
#include "channel.h"

namespace markwell {

static std::ostringstream *object;

void start() {
    markwell_start_value();
}

void end(const volatile void *returned) {
    markwell_end();
    markwell_keep(returned);
}

void put(const char *text) {
    markwell_put(text);
}

void put_signed(long long number) {
    fprintf(markwell_channel, "%lld", number);
}

void put_unsigned(unsigned long long number) {
    fprintf(markwell_channel, "%llu", number);
}

void put_real(double number, bool is_float) {
    markwell_real(number, is_float);
}

void put_text(const char *text, unsigned long most, bool stops) {
    markwell_quote(text, most, stops);
}

std::ostream &start_object() {
    object = new std::ostringstream;
    return *object;
}

void end_object() {
    std::string printed = object->str();
    delete object;
    put("object(");
    put_text(printed.data(), printed.size(), false);
    put(")");
}

static void put_name(const std::type_info &type) {
    char *name = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    put(name ? name : type.name());
    free(name);
}

// Writes the names of a type and of all its bases, where the library tells them.
static void put_family(const std::type_info &type) {
    put_name(type);
    put("\t");
#ifdef __GLIBCXX__
    if (auto single = dynamic_cast<const abi::__si_class_type_info *>(&type)) {
        put_family(*single->__base_type);
    } else if (auto several = dynamic_cast<const abi::__vmi_class_type_info *>(&type)) {
        const abi::__base_class_type_info *bases = several->__base_info;
        for (unsigned index = 0; index < several->__base_count; index++) {
            put_family(*bases[index].__base_type);
        }
    }
#endif
}

// Reports the exception that is being handled, in the words of an uncaught one.
static void report(const char *what) {
    const std::type_info &type = *abi::__cxa_current_exception_type();
    rewind(markwell_channel);
    put(markwell_is_calling ? "raised\n" : "failed");
    if (markwell_is_calling) put_family(type);
    put("\nterminate called after throwing an instance of '");
    put_name(type);
    put(what ? "'\n  what():  " : "'");
    put(what ? what : "");
    markwell_end();
}

} // namespace markwell

void markwell_dispatch(long number);

#undef main
int main() {
    long number = markwell_open();
    // Only an exception that nothing catches lets a sanitizer see where it was thrown.
    if (getenv("MARKWELL_UNCAUGHT")) {
        markwell_dispatch(number);
        return 0;
    }
    try {
        markwell_dispatch(number);
    } catch (const std::exception &error) {
        markwell::report(error.what());
    } catch (...) {
        markwell::report(nullptr);
    }
    fclose(markwell_channel);
}
