// The HTML page in Chromium, driven through the DevTools protocol on a pipe.
#include <nlohmann/json.hpp>
#include <thread>

#include "report/hostile_results.hpp"
#include "report/json_report.hpp"
#include "report/report_files.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;

class Browser {
 public:
  explicit Browser(const Path& page) {
    if (!findProgram("chromium")) throw Error("chromium is not in PATH; run ci/setup browser");
    Command command{{"sh", "-c", R"(exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1)", "sh",
                     "--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic",
                     "--no-first-run", "--disable-background-networking", "--disable-component-update",
                     "--disable-sync", "--user-data-dir=" + profile_.path().string()}};
    if (geteuid() == 0) command.arguments.emplace_back("--no-sandbox");
    command.input = requests_.readEnd.get();
    command.output = replies_.writeEnd.get();
    process_.emplace(command);
    replies_.writeEnd = {};
    const Json target = call("Target.createTarget", {{"url", "file://" + escapeName(page.string())}});
    session_ = call("Target.attachToTarget", {{"targetId", target.at("targetId")}, {"flatten", true}})
                   .at("sessionId");
  }

  Json evaluate(const std::string& script) {
    return call("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}})["result"]["value"];
  }

  // Waits until the element is there.
  std::string textOf(const std::string& selector) {
    for (int attempt = 0; attempt < 600; ++attempt) {
      const Json text = evaluate(find(selector) + "?.innerText");
      if (text.is_string()) return text;
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    throw Error("the page never showed {}", selector);
  }

  void click(const std::string& selector) {
    textOf(selector);
    evaluate(find(selector) + ".scrollIntoView({block: 'center', inline: 'center'})");
    const Json box = evaluate(find(selector) + ".getClientRects()[0].toJSON()");
    for (const char* type : {"mousePressed", "mouseReleased"}) {
      call("Input.dispatchMouseEvent", {{"type", type},
                                        {"button", "left"},
                                        {"clickCount", 1},
                                        {"x", box.at("x").get<double>() + 3},
                                        {"y", box.at("y").get<double>() + 3}});
    }
  }

 private:
  static std::string find(const std::string& selector) {
    return "document.querySelector(" + jsonString(selector) + ")";
  }

  Json call(const char* method, const Json& parameters) {
    Json request{{"id", ++lastId_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) request["sessionId"] = session_;
    writeAll(requests_.writeEnd.get(), asBytes(request.dump() + '\0'));
    for (std::string message;;) {
      char byte = 0;
      if (read(replies_.readEnd.get(), &byte, 1) != 1) throw Error("chromium ended during {}", method);
      if (byte != '\0') {
        message += byte;
      } else if (Json reply = Json::parse(std::exchange(message, "")); reply["id"] == lastId_) {
        return reply["result"];
      }
    }
  }

  ScratchDirectory profile_;
  Pipe requests_;
  Pipe replies_;
  std::optional<ChildProcess> process_;
  std::string session_;
  int lastId_ = 0;
};

TEST(HtmlPage, OpensFromTheHeatMapDownToAnInstruction) {
  const ScratchDirectory folder;
  writeFileAtomically(folder / "empty.toml", asBytes("format = 1\n"));
  const CommandResult result = runTool({"check", "--backend", "frame-pointer", "--backend", "reference",
                                        "--case", "compiled/callee_saved", "--arch", "x86_64", "--baseline",
                                        folder / "empty.toml", "--html", folder / "the page.html"});
  ASSERT_EQ(result.status.code, 1) << result.errors;
  Browser browser(folder / "the page.html");
  EXPECT_THAT(browser.textOf("h2"), HasSubstr("New findings"));
  browser.click(".map a:has(.new)");
  browser.click(".cases a");
  browser.click(".functions a");
  EXPECT_THAT(browser.textOf(".instruction.step"), HasSubstr("◀"));
  EXPECT_THAT(browser.textOf(".instruction:not(.heat0)"), HasSubstr("✗"));
  EXPECT_THAT(browser.textOf(".code"), HasSubstr("ret"));
  browser.click(".choices a[href*=reference]");
  browser.textOf(".choices a[href*=reference][aria-current]");
  EXPECT_THAT(browser.textOf(".instruction"), HasSubstr("✓ exact"));
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('.instruction:not(.heat0)').length"), 0);
  EXPECT_EQ(browser.evaluate("performance.getEntriesByType('resource').length"), 0);
}

TEST(HtmlPage, ShowsHostileNamesAsText) {
  const ScratchDirectory folder;
  const Results results = hostileResults();
  writeFileAtomically(folder / "page.html", asBytes(htmlReport(results, Summary(results), false)));
  Browser browser(folder / "page.html");
  browser.click(".findings a");
  EXPECT_THAT(browser.textOf("nav"), HasSubstr(kHostile.substr(0, kHostile.find('\n'))));
  EXPECT_THAT(browser.textOf(".findings td:last-child"), HasSubstr("\\u{a}# \\u{1}\\u{1b}\xef\xbf\xbd"));
  EXPECT_EQ(browser.evaluate("document.images.length + document.title"), "0unwindcheck: FAILED");
}

}  // namespace
}  // namespace unwindcheck
