package chunklab.reports.records;

import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of the conformance kit.
 *
 * @param claims what the driver said that it can do, and promises
 * @param noLongerFailing the entries of the file of known failures that can go
 */
public record ConformanceReport(
        List<String> command,
        List<String> claims,
        long seed,
        int tries,
        List<CheckResult> checks,
        List<String> noLongerFailing) {

    public List<CheckResult> with(CheckVerdict verdict) {
        return checks.stream().filter(check -> check.verdict() == verdict).toList();
    }

    public boolean hasNewFailure() {
        return with(CheckVerdict.FAIL).stream().anyMatch(check -> !check.known());
    }

    public String answer() {
        long known = checks.stream().filter(CheckResult::known).count();
        int notRun = with(CheckVerdict.NOT_RUN).size();
        return Numbers.count(checks.size(), "check") + ": "
                + with(CheckVerdict.PASS).size() + " passed, "
                + Numbers.count(with(CheckVerdict.GAP).size(), "gap") + ", "
                + with(CheckVerdict.FAIL).size() + " failed" + (known == 0 ? "" : " (" + known + " known)")
                + (notRun == 0 ? "" : ", " + notRun + " not run") + ".";
    }

    public String claimed() {
        return claims.isEmpty()
                ? "The driver claims only to read."
                : "The driver claims: " + String.join(", ", claims) + ".";
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (with(CheckVerdict.PASS).isEmpty() && with(CheckVerdict.FAIL).isEmpty()) {
            warnings.add("No check passed, so nothing here shows that the code works.");
        }
        noLongerFailing.forEach(entry -> warnings.add(
                entry + " is listed as a known failure, but now passes or is only a gap: take it off the list."));
        return warnings;
    }
}
