#include "planting/c_text.hpp"
#include "planting/ledger.hpp"
#include "planting/line_rules.hpp"
#include "planting/mutations.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

std::vector<std::string> mutants(const std::string& source, const std::string& code) {
  std::vector<std::string> lines;
  for (const Mutation& mutation : mutationsOf(code))
    lines.push_back(mutation.appliedTo(splitLines(source).at(mutation.line - 1)));
  return lines;
}

std::vector<std::string> mutants(const std::string& code) { return mutants(code, code); }

TEST(Mutations, ChangeOperatorsConstantsAndConditions) {
  EXPECT_THAT(mutants("if (a < 0x10u)"),
              UnorderedElementsAre("if (!(a < 0x10u))", "if (a <= 0x10u)", "if (a >= 0x10u)",
                                   "if (a < 0x11u)", "if (a < 0xfu)"));
  EXPECT_THAT(mutants("*p->q = &a * -b;"), UnorderedElementsAre("*p->q = &a + -b;", "*p->q = &a * b;", ";"));
}

TEST(Mutations, ChangeSignAndWidth) {
  EXPECT_THAT(mutants("return (int32_t) x;"),
              UnorderedElementsAre("return (uint32_t) x;", "return (int16_t) x;"));
  EXPECT_THAT(mutants("dwarf_readu16 (a);"),
              UnorderedElementsAre("dwarf_reads16 (a);", "dwarf_readu8 (a);", ";"));
}

TEST(Mutations, DropNoDeclarationAndNoPartOfAStatement) {
  EXPECT_THAT(mutants("int a = b;\nc =\n  f (d);\nreturn (e);"), ElementsAre());
}

TEST(VisibleCode, IsWhatTheRulesLeave) {
  const std::string source = R"(int
other (void)
{
  a++;
}
static int
step (int write)
{
  /* b++; */ Debug (1,
    2);
#if 0
  c++;
#endif
  if (p == NULL)
    { d++; return -ENOMEM; }
  if (p)
    free (p + 1);
  if (write)
    e++;
  return f | g;
}
)";
  const LineNumbers compiled{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 15, 16, 17, 18, 19, 20, 21};
  const VisibleCode code = visibleCode(source, compiled, {"step", "gone"}, {{"Debug", "free"}, {"write"}});
  EXPECT_THAT(mutants(source, code.text), ElementsAre("  if (!(write))", "  return f & g;"));
  EXPECT_THAT(code.missing, ElementsAre("gone"));
}

TEST(VisibleCode, GoesOnAfterAMacroThatEndsInTheFirstColumn) {
  const std::string source = "f (void)\n{\n#define m do { \\\n} while (x)\n  return -c;\n}\n";
  EXPECT_THAT(mutants(source, visibleCode(source, {1, 2, 3, 4, 5, 6}, {"f"}, {}).text),
              ::testing::Contains("  return c;"));
}

TEST(VisibleCode, LosesUnreachableLinesAndNoMore) {
  const std::string source = "a++;\nb++;\nreturn -c;\n";
  EXPECT_THAT(mutants(source, withoutLines(source, {1, 2})), ElementsAre("return c;"));
}

TEST(LineRules, FitByFileLineAndChange) {
  const toml::table data = toml::parse("[[kind]]\nreason = 'why'\nchange = '=>  ;'\nlines.a = '3 7-9'");
  const LineRule rule = lineRulesIn(data, "kind", "data").at(0);
  EXPECT_THAT(rule.lines, ElementsAre(3, 7, 8, 9));
  EXPECT_TRUE(rule.fits("a", 8, "x++;  =>  ;"));
  EXPECT_FALSE(rule.fits("a", 8, "x++;  =>  x--;"));
  EXPECT_FALSE(rule.fits("a", 6, "x++;  =>  ;"));
  EXPECT_FALSE(rule.fits("b", 8, "x++;  =>  ;"));
}

TEST(LineRules, NeedAReason) {
  EXPECT_THROW(lineRulesIn(toml::parse("[[kind]]\nlines.a = '3'"), "kind", "data"), Error);
}

TEST(Ledger, ResumesWithTheLastResultOfEachFault) {
  const ScratchDirectory folder;
  Ledger(folder / "faults").put({"id", "a.c", 3, "x => y", Fate::survived});
  Ledger(folder / "faults").put({"id", "a.c", 3, "x => y", Fate::caught, "finding", 1.5});
  EXPECT_EQ(Ledger(folder / "faults").find("id")->text(), "id\ta.c\t3\tx => y\tcaught\tfinding\t1.5\n");
  EXPECT_EQ(splitLines(readFile(folder / "faults")).size(), 1);
}

TEST(Ledger, CountsAFailedCheckAsMissed) {
  EXPECT_EQ(shareCaught({Fate::caught, Fate::caught, Fate::notChecked, Fate::equivalent, Fate::sameCode}),
            "2 of 3 caught (66.6%); besides, 1 equivalent and 1 not planted");
}

}  // namespace
}  // namespace unwindcheck
