#include "base/encoding.h"
#include "base/files.h"
#include "base/formats/json.h"
#include "base/formats/sources.h"
#include "base/formats/xml.h"
#include "base/text.h"
#include "tests/support/results.h"

namespace shadetrim::test {

TEST(Files, TextLosesItsByteOrderMarkAndCarriageReturns) {
  const TemporaryFolder folder;
  EXPECT_EQ(must(readText(folder.write("한글 폴더/a.txt", "\xEF\xBB\xBFone\r\ntwo\rthree\n"))),
            "one\ntwo\nthree\n");
}

TEST(Files, Utf16IsReadWithItsByteOrderMarkAndRefusedByNameWithout) {
  using namespace std::string_literals;
  const TemporaryFolder folder;
  EXPECT_EQ(must(readText(folder.write("a.txt", "\xFF\xFEx\0\r\0\n\0\x5C\xD5"s))), "x\n한");
  EXPECT_EQ(must(readText(folder.write("a.txt", "\xFE\xFF\0x\xD8\x3D\xDE\0"s))), "x\U0001F600");
  EXPECT_THAT(errorOf(readText(folder.write("a.txt", "\xFF\xFEx\0y"s))), HasSubstr("UTF-16"));
  EXPECT_THAT(errorOf(readText(folder.write("a.txt", "x\0y\0"s))), HasSubstr("UTF-16"));
}

TEST(Text, OnlyWellFormedUtf8Passes) {
  EXPECT_TRUE(isUtf8("aé한\U0010FFFF"));
  for (const char* text :
       {"\x80", "\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xED\x95"})
    EXPECT_FALSE(isUtf8(text));
}

TEST(Files, AFailedWriteLeavesNothingBehind) {
  const TemporaryFolder folder;
  const std::string kept = folder.write("taken/kept.txt", "x");
  EXPECT_THAT(errorOf(writeFile(folder.path("taken"), "y")), HasSubstr("cannot write"));
  EXPECT_THAT(must(listFiles(folder.path())), testing::ElementsAre(kept));
}

TEST(Json, EmptyAndUtf16TextsAreNamed) {
  EXPECT_THAT(errorOf(parseJson("", {})), HasSubstr("empty"));
  EXPECT_THAT(errorOf(parseJson(std::string_view("\xFF\xFE{\0}\0", 6), {})), HasSubstr("UTF-16"));
}

TEST(Sources, AnEditedCopyStandsForABuiltInFileAndIsADependency) {
  const TemporaryFolder folder;
  const std::string path = folder.write("graphs/nodes/mine.xml", "edited");
  Sources sources(folder.path());
  EXPECT_THAT(sources.listBuiltin("graphs/nodes"), testing::Contains("graphs/nodes/mine.xml"));
  EXPECT_EQ(must(sources.readBuiltin("graphs/nodes/mine.xml")), "edited");
  EXPECT_THAT(sources.filesRead(), testing::ElementsAre(path));
}

TEST(Xml, TextAndAttributesSurviveWriting) {
  const XmlElement root{
      .name = "a", .attributes = {{"b", "<\"&>"}}, .children = {{.name = "c", .text = "x < y]]>"}}};
  const XmlElement read = must(parseXml(toXml(root), "a.xml"));
  EXPECT_EQ(read.get("b"), "<\"&>");
  EXPECT_EQ(read.children.at(0).text, "x < y]]>");
}

TEST(Xml, AMisspeltAttributeGetsItsLineAndTheNearestName) {
  const XmlElement root = must(parseXml("\n<a colour='1'/>", "a.xml"));
  EXPECT_EQ(errorOf(root.allowAttributes({"size", "color"})),
            "a.xml:2: error: <a> has no attribute 'colour'; did you mean 'color'?");
}

TEST(Xml, NumberListsTakeSpacesOrCommasButNotDecimalCommas) {
  for (const char* text : {"1 0.5 2", "1,0.5,2", "1, 0.5, 2", " +1\t5e-1 2 "}) {
    EXPECT_THAT(must(parseNumberList(text, {}, "v")), testing::ElementsAre(1, 0.5, 2));
  }
  EXPECT_THAT(errorOf(parseNumberList("0,5 0,25", {}, "v")), HasSubstr("decimal commas"));
}

TEST(Json, AnErrorCountsLinesFromWhereTheTextStarts) {
  EXPECT_THAT(errorOf(parseJson("{\n\"a\": ?}", {"a.json", 10})),
              HasSubstr("a.json:11: error: malformed JSON"));
  EXPECT_THAT(errorOf(parseJson(std::string(1000, '['), {})), HasSubstr("nest too deeply"));
}

TEST(Text, DigitsAreGroupedInThrees) {
  EXPECT_EQ(groupDigits("5566277615616"), "5,566,277,615,616");
  EXPECT_EQ(groupDigits("112"), "112");
}

}  // namespace shadetrim::test
