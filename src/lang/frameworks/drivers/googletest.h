/* This stands before a file of GoogleTest tests, and keeps their journal. */
#pragma GCC system_header
#include <gtest/gtest.h>

#include <string>

#include "journal.h"

namespace {

class MarkwellListener : public testing::EmptyTestEventListener {
    void OnTestSuiteStart(const testing::TestSuite &suite) override {
        markwell_open((std::string(MARKWELL_FILE "::") + suite.name() + ".").c_str());
    }

    void OnTestStart(const testing::TestInfo &test) override {
        const std::string name = std::string(test.test_suite_name()) + "." + test.name();
        markwell_begin((MARKWELL_FILE "::" + name).c_str(), name.c_str());
    }

    void OnTestPartResult(const testing::TestPartResult &part) override {
        if (!part.passed()) {
            const char *status = part.skipped() ? "skipped" : "failed";
            markwell_fail(status, part.file_name(), part.line_number(), part.message());
        }
    }

    void OnTestEnd(const testing::TestInfo &) override { markwell_end(); }

    void OnTestSuiteEnd(const testing::TestSuite &) override { markwell_end(); }
};

const bool markwell_listens = [] {
    testing::TestEventListeners &all = testing::UnitTest::GetInstance()->listeners();
    delete all.Release(all.default_result_printer());
    all.Append(new MarkwellListener);
    return true;
}();

}  // namespace

#ifdef MARKWELL_MAIN
int main(int count, char **arguments) {
    testing::InitGoogleTest(&count, arguments);
    return RUN_ALL_TESTS();
}
#endif
