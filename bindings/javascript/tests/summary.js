// Ends the run's output with its counts, for each browser and in all. A fault outside any test counts as a failure.
export default class Summary {
  browsers = new Map();
  passed = 0;
  failed = 0;

  onTestEnd(test, {status}) {
    const {name} = test.parent.project();
    const counts = this.browsers.get(name) ?? {passed: 0, failed: 0, skipped: 0};
    const outcome = status === "passed" || status === "skipped" ? status : "failed";
    this.browsers.set(name, counts);
    counts[outcome]++;
    if (outcome !== "skipped") {
      this[outcome]++;
    }
  }

  onError() {
    this.failed++;
  }

  async onExit() {
    for (const [name, {passed, failed, skipped}] of this.browsers) {
      console.log(`${name}: ran ${passed + failed}, of which ${failed} went wrong; left out ${skipped}`);
    }
    console.log(`${this.passed} passed, ${this.failed} failed`);
  }
}
