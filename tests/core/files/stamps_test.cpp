// Saving again to a path that others may have written to.
#include "core/files/saving.h"
#include "tests/core/files/scratch.h"

#include <filesystem>

namespace neurarium {
namespace {

class Stamps : public InScratch {};

TEST_F(Stamps, AnotherProgramsWritingIsKeptWhateverItsSizeAndDate) {
    const std::string file = write("work", "first");
    FileStamp known = stamp_of(file);
    save_file(file, "ours", &known);
    EXPECT_EQ(known, stamp_of(file));

    neurarium::Saving slow(file, &known);
    slow.write("ours again");
    const auto date = std::filesystem::last_write_time(file);
    std::filesystem::last_write_time(write("work", "hers"), date);
    EXPECT_THROW(slow.commit(), ChangedFileError);
    EXPECT_EQ(contents_of(file), "hers");
}

TEST_F(Stamps, AFileThatWasOnlyTouchedOrDeletedIsSavedButOneThatHasAppearedIsNot) {
    FileStamp known;
    save_file(path("work"), "one", &known);
    save_file(write("work", "one"), "two", &known);
    std::filesystem::remove(path("work"));
    save_file(path("work"), "three", &known);
    EXPECT_EQ(contents_of(path("work")), "three");

    FileStamp none = stamp_of(path("new"));
    EXPECT_THROW(save_file(write("new", ""), "ours", &none), ChangedFileError);
    EXPECT_EQ(unused_path(path("new"), ""), path("new-2"));
}

} // namespace
} // namespace neurarium
