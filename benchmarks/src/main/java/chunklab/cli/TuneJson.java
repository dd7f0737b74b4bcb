package chunklab.cli;

import chunklab.reports.records.Advice;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.Results;
import chunklab.reports.records.ServerFacts;
import chunklab.reports.records.Trouble;
import chunklab.tune.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code tune --json} prints. A dry run has no advice, answers, pregeneration, compressions or report.
 *
 * @param troubles the most urgent first
 * @param observed the runs that have a rate
 * @param passedOver the runs that have none
 * @param advice the lines to change
 * @param answers every answer in words, with those that change nothing
 */
record TuneJson(
        ServerFacts server,
        List<Trouble> troubles,
        List<ObservedRun> observed,
        List<ObservedRun> passedOver,
        List<Change> advice,
        List<Answer> answers,
        Outlook.@Nullable Job pregeneration,
        @Nullable CompressionTable compressions,
        List<String> warnings,
        @Nullable String report) {

    record Change(
            String id,
            @Nullable String file,
            String key,
            @Nullable String from,
            String to,
            String where,
            String line,
            String check) {
        static Stream<Change> of(Advice advice) {
            return Stream.ofNullable(advice.change())
                    .map(one -> new Change(
                            advice.id(),
                            one.file(),
                            one.key(),
                            one.from(),
                            one.to(),
                            one.where(),
                            one.line(),
                            advice.check()));
        }
    }

    record Answer(String id, String answer, String confidence, String check) {}

    static TuneJson ofDryRun(Target target) {
        return new TuneJson(
                target.facts(),
                target.troubles(),
                runs(target, true),
                runs(target, false),
                List.of(),
                List.of(),
                null,
                null,
                target.warnings(),
                null);
    }

    static TuneJson of(Target target, Results results, Path report) {
        return new TuneJson(
                target.facts(),
                target.troubles(),
                runs(target, true),
                runs(target, false),
                results.advice().stream().flatMap(Change::of).toList(),
                results.advice().stream()
                        .map(one -> new Answer(one.id(), one.answer(), one.confidence(), one.check()))
                        .distinct()
                        .toList(),
                results.outlook().jobs().get(0),
                CompressionTable.of(results),
                results.allWarnings(),
                report.toString());
    }

    private static List<ObservedRun> runs(Target target, boolean withRate) {
        return target.observed().stream()
                .filter(run -> run.verdict().hasRate == withRate)
                .toList();
    }
}
