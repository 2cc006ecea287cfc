// The benchmarks of `vitest bench`. Its command line can neither shorten a run nor report CPU time,
// so a small Node program starts Vitest with a runner that does.

#include <algorithm>
#include <filesystem>

#include "io/glob.h"
#include "io/save.h"
#include "io/source.h"
#include "profile/v8.h"
#include "re2/re2.h"
#include "run/suites/kinds.h"
#include "run/suites/listing.h"
#include "text/json/value.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

constexpr std::string_view kVitestDriver = R"js(
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { createVitest, parseCLI, version } from 'vitest/node';

const [resultPath, selector, milliseconds, ...words] = process.argv.slice(2);
const [file, names] = selector ? JSON.parse(selector) : [];
// Since version 5 a benchmark is a call within a test, which a provider runs.
const hasProvider = parseInt(version) >= 5;
const vitestPath = createRequire(import.meta.url).resolve('vitest/package.json');
const tinybench = createRequire(vitestPath).resolve('tinybench');
const order = { resultPath, file, names, time: Number(milliseconds), hasProvider, tinybench };
Object.assign(process.env, { TEST: 'true', VITEST: 'true', BENCHSIEVE_ORDER: JSON.stringify(order) });
process.env.NODE_ENV ??= 'test';

// Only the last lines of a failure are shown, so a stack would hide the cause.
process.on('uncaughtException', (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const { filter, options } = parseCLI(['vitest', 'bench', ...words]);
Object.assign(options, { run: true, watch: false, cache: false, passWithNoTests: true });
options.reporter = [hasProvider ? 'dot' : {}];
if (hasProvider) options.benchmarkOnly = true;
if (hasProvider && names) {
  options.testNamePattern = names.slice(0, -1).map((name) => name.replace(/\W/g, '.')).join('[ >]+') + '$';
}
const vitest = await createVitest(hasProvider ? 'test' : 'benchmark', options);
const runner = fileURLToPath(new URL('runner.mjs', import.meta.url));
for (const { config } of vitest.projects) {
  if (hasProvider) config.benchmark.provider = runner;
  else config.runner = runner;
}
await vitest.start(file ? [file] : filter);

const listing = { files: [], selectors: [] };
const errors = [...vitest.state.getUnhandledErrors()];
function list(file, names) {
  const selector = JSON.stringify([file.filepath, names]);
  // Several projects may share a file, and then its benchmarks are measured once.
  if (listing.files.some((other) => other.selector === selector && other.id !== file.id)) return;
  const fullName = [file.name, ...names.slice(0, -1)].join(' > ');
  const benchmarks = [{ name: names.at(-1), mean: listing.selectors.push(selector) }];
  listing.files.push({ selector, id: file.id, groups: [{ fullName, benchmarks }] });
}
function visit(file, task, names) {
  // A test that fails is listed, so that the failure shows in its own run and costs no other.
  const failed = task.result?.errors ?? [];
  if (selector || task.type !== 'test') errors.push(...failed);
  if (task.mode !== 'run' && task.mode !== 'queued') return;
  for (const inner of task.tasks ?? []) visit(file, inner, [...names, inner.name]);
  if (task.meta?.registered) task.meta.registered.forEach((name) => list(file, [...names, name]));
  else if (task.type === 'test' && failed.length > 0) list(file, [...names, 'setup']);
  else if (task.meta?.benchmark && !hasProvider) list(file, names);
}
for (const file of vitest.state.getFiles()) visit(file, file, []);
for (const error of errors) console.error(error.message ?? error);
if (!selector) fs.writeFileSync(resultPath, JSON.stringify(listing));
await vitest.close();
process.exit(errors.length > 0 ? 1 : 0);
)js";

constexpr std::string_view kVitestRunner = R"js(
import fs from 'node:fs';
import { Session } from 'node:inspector';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const { resultPath, file, names, time, hasProvider, tinybench } = JSON.parse(process.env.BENCHSIEVE_ORDER);
const { Bench } = createRequire(import.meta.url)(tinybench);

// All are in milliseconds. `queued` is how long this thread has waited for a core.
function clocks() {
  const { user, system } = process.cpuUsage();
  const path = '/proc/thread-self/schedstat';
  const queued = fs.existsSync(path) ? fs.readFileSync(path, 'utf8').split(' ')[1] / 1e6 : 0;
  return [Number(process.hrtime.bigint()) / 1e6, (user + system) / 1e3, queued];
}

// Returns a function that ends the profile, and saves it. It must start before the warm-up, or V8
// puts the cost of an inlined function down to its caller.
function startProfile(path) {
  const session = new Session();
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.setSamplingInterval', { interval: 500 });
  session.post('Profiler.start');
  return () => session.post('Profiler.stop', (error, { profile }) => {
    for (const { callFrame } of profile.nodes) {
      if (callFrame.url.startsWith('file:')) callFrame.url = fileURLToPath(callFrame.url);
    }
    fs.writeFileSync(path, JSON.stringify(profile));
    session.disconnect();
  });
}

async function measure({ name, fn, fnOpts }, options, time) {
  let start, spent, endProfile;
  const bench = new Bench({
    ...options, time, iterations: 1, warmupTime: time / 2, warmupIterations: 1,
    throws: true, retainSamples: true,
    async setup(...args) {
      await options?.setup?.(...args);
      if (process.env.BENCHSIEVE_PROFILE) endProfile ??= startProfile(process.env.BENCHSIEVE_PROFILE);
      start = clocks();
    },
    teardown(...args) {
      spent = clocks().map((now, i) => now - start[i]);
      if (args[1] === 'run') endProfile?.();
      return options?.teardown?.(...args);
    },
  }).add(name, fn, fnOpts);
  if (!hasProvider) await bench.warmup();
  const [{ result, runs }] = await bench.run();
  // Another process's turn makes a call long, so the time away from the core is taken off the long
  // calls only. The rest of it fell between calls.
  let short = 0, long = 0;
  for (const sample of (result.latency ?? result).samples) {
    if (sample < 0.5) short += sample;
    else long += sample;
  }
  const without = (away) => (1e6 * (short + Math.max(0, long - away))) / runs;
  // Waiting for a core is no part of the elapsed time either, unless its own threads may be the cause.
  const [elapsed, cpu, queued] = spent;
  const ns = without(cpu < 1.1 * (elapsed - queued) ? queued : 0);
  return { result, figures: JSON.stringify({ ns, cpu_ns: without(elapsed - cpu), iterations: runs }) };
}

function pathOf(task) {
  return task.suite && task.suite !== task.file ? [...pathOf(task.suite), task.name] : [task.name];
}

function isWanted(task, path) {
  return task.file.filepath === file && JSON.stringify(path) === JSON.stringify(names);
}

// A test goes on with the results of its benchmarks, so those before the wanted one run briefly.
const provider = {
  async run({ test, options, registrations }) {
    (test.meta.registered ??= []).push(...registrations.map(({ name }) => name));
    const wanted = registrations.find(({ name }) => isWanted(test, [...pathOf(test), name]));
    if (wanted) {
      fs.writeFileSync(resultPath, (await measure(wanted, options, time)).figures);
      test.context.skip();
    }
    const results = [];
    for (const one of registrations) results.push({ ...(await measure(one, options, 20)).result, name: one.name });
    return results;
  },
};

async function makeRunner() {
  // Vite would look for a plain specifier in version 5 too, which lacks these.
  const [{ NodeBenchmarkRunner }, { getBenchFn, getBenchOptions }] =
      await Promise.all(['runners', 'suite'].map((name) => import('vitest/' + name)));
  return class extends NodeBenchmarkRunner {
    async runSuite(suite) {
      for (const task of suite.tasks.filter(({ mode }) => mode === 'run' || mode === 'queued')) {
        if (task.tasks) await this.runSuite(task);
        if (!task.meta?.benchmark || !isWanted(task, pathOf(task))) continue;
        const benchmark = { name: task.name, fn: getBenchFn(task) };
        fs.writeFileSync(resultPath, (await measure(benchmark, getBenchOptions(task), time)).figures);
      }
    }
  };
}

export default hasProvider ? provider : await makeRunner();
)js";

class VitestSuite final : public Suite {
 public:
  explicit VitestSuite(SuiteSide side) : side_(std::move(side)) {}

  // Vitest takes about a second to start, and the compiler needs time to warm up.
  SuiteTraits traits() const override {
    return {.sample_time = Seconds(0.5),
            .profiler = {.name = "V8's profiler", .sees_timed_part = true}};
  }

  absl::StatusOr<std::vector<SuiteProgram>> Build() override {
    RETURN_IF_ERROR(RequireTool("node", "install Node.js"));
    // An install would reach the user's packages through the links.
    static const RE2 kInstalls(R"(\b(npm|pnpm|yarn|bun)\s+(ci|i|install)\b)");
    if (side_.root != side_.user_root && !RE2::PartialMatch(side_.build_command, kInstalls))
      RETURN_IF_ERROR(LinkAllPackages());
    RETURN_IF_ERROR(RunUserBuild(side_));
    RETURN_IF_ERROR(LinkVitest());
    RETURN_IF_ERROR(SaveFile(side_.scratch + "/driver.mjs", kVitestDriver));
    RETURN_IF_ERROR(SaveFile(side_.scratch + "/runner.mjs", kVitestRunner));
    return std::vector<SuiteProgram>{{side_.target}};
  }

  absl::StatusOr<std::vector<SuiteBenchmark>> List(const SuiteProgram& /*program*/,
                                                   bool /*runs_nothing*/) override {
    const std::string path = side_.scratch + "/listing.json";
    RETURN_IF_ERROR(RunTool(side_, Command("", {.result_path = path})).status());
    return ReadListing(path, "vitest", /*unit_ns=*/1e6);
  }

  Invocation Invoke(const SuiteProgram& /*program*/, const SuiteBenchmark& benchmark,
                    const SampleOrder& order) const override {
    Invocation invocation = {Command(benchmark.selector, order), side_.directory,
                             side_.environment};
    invocation.environment.emplace_back("BENCHSIEVE_PROFILE", order.profile_path);
    return invocation;
  }

  absl::StatusOr<std::optional<HarnessFigures>> Read(const SuiteBenchmark& /*benchmark*/,
                                                     const SampleOrder& order,
                                                     std::string_view /*output*/) const override {
    return ReadFigures(order.result_path);
  }

  absl::StatusOr<profile::Profile> ReadProfile(const std::string& path,
                                               std::string_view /*unit*/) const override {
    return profile::ReadV8Profile(path);
  }

 private:
  using Path = std::filesystem::path;

  // Gives the side a node_modules wherever the user's checkout has one beside a package.json.
  absl::Status LinkAllPackages() const {
    ASSIGN_OR_RETURN(const std::string manifests,
                     RunTool(side_,
                             {"find", ".", "-name", "node_modules", "-prune", "-o", "-name",
                              "package.json", "-print0"},
                             {}, side_.root));
    for (const std::string_view manifest : Split(manifests, '\0')) {
      if (manifest.empty()) continue;
      const Path folder = Path(manifest).replace_filename("node_modules");
      if (PathExists(side_.user_root / folder) && !PathExists(side_.root / folder))
        RETURN_IF_ERROR(LinkPackages(side_.user_root / folder, side_.root / folder));
    }
    return absl::OkStatus();
  }

  // Installed packages are shared, but a link into the checkout must lead to the side's own copy.
  absl::Status LinkPackages(const Path& from, const Path& to) const {
    namespace fs = std::filesystem;
    std::error_code error;
    fs::create_directory(to, error);
    for (const fs::directory_entry& entry : fs::directory_iterator(from, error)) {
      const std::string name = entry.path().filename();
      if (name.starts_with('@')) {
        RETURN_IF_ERROR(LinkPackages(entry.path(), to / name));
      } else if (name == ".bin") {
        fs::copy(entry.path(), to / name,
                 fs::copy_options::recursive | fs::copy_options::copy_symlinks, error);
      } else if (!name.starts_with('.') || name == ".pnpm") {  // The others are caches.
        const std::string real = fs::weakly_canonical(entry.path(), error) / "";
        std::string_view inside = real;
        const bool is_own = ConsumePrefix(inside, side_.user_root) && inside.starts_with('/') &&
                            inside.find("/node_modules/") == kNowhere;
        fs::create_symlink(is_own ? Concat(side_.root, inside) : real, to / name, error);
      }
      if (error) break;
    }
    return error ? Error("%s: cannot link its packages: %s", from.native(), error.message())
                 : absl::OkStatus();
  }

  // Lets the driver and the runner import the Vitest that the project would.
  absl::Status LinkVitest() const {
    const absl::StatusOr<std::string> found =
        RunTool(side_, {"node", "-p", "require.resolve('vitest/package.json')"});
    if (!found.ok())
      return absl::NotFoundError("vitest is not installed in this project; run: npm install");
    const Path manifest = Trim(*found);
    ASSIGN_OR_RETURN(const std::string text, ReadFile(manifest));
    const std::string version = ParseJsonPrefix(text).value["version"].text();
    if (RE2::PartialMatch(version, R"(^[0-2]\.)"))
      return Error("this suite needs Vitest 3 or later, not %s; run: npm install -D vitest@3",
                   version);
    std::error_code error;
    std::filesystem::create_directory(side_.scratch + "/node_modules", error);
    std::filesystem::create_symlink(manifest.parent_path(), side_.scratch + "/node_modules/vitest",
                                    error);
    return error ? Error("%s: %s", side_.scratch, error.message()) : absl::OkStatus();
  }

  std::vector<std::string> Command(const std::string& selector, const SampleOrder& order) const {
    std::vector<std::string> command = {"node", side_.scratch + "/driver.mjs", order.result_path,
                                        selector, absl::StrFormat("%f", order.time.count() * 1e3)};
    if (!side_.target.empty()) command.push_back(side_.target);
    std::ranges::copy(side_.arguments, std::back_inserter(command));
    return command;
  }

  SuiteSide side_;
};

}  // namespace

std::unique_ptr<Suite> MakeVitestSuite(SuiteSide side) {
  return std::make_unique<VitestSuite>(std::move(side));
}

bool HasVitest(const std::string& directory) {
  const JsonValue manifest =
      ParseJsonPrefix(ReadFile(directory + "/package.json").value_or("")).value;
  return manifest["devDependencies"]["vitest"].exists() ||
         manifest["dependencies"]["vitest"].exists();
}

}  // namespace benchsieve::run
