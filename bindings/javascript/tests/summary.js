// Ends the run's output with its counts. A fault outside any test counts as a failure.
export default class Summary {
  passed = 0;
  failed = 0;

  onTestEnd(test, {status}) {
    this[status === "passed" ? "passed" : "failed"]++;
  }

  onError() {
    this.failed++;
  }

  async onExit() {
    console.log(`${this.passed} passed, ${this.failed} failed`);
  }
}
