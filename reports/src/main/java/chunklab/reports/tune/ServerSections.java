package chunklab.reports.tune;

import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Results;
import chunklab.reports.records.ServerFacts;
import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.Objects;

/** What was found out about the server, from its files and its logs. */
record ServerSections(Results results) {
    Section facts() {
        ServerFacts server = results.server();

        return new Section(
                "What is in effect on this server?",
                server.kind() == null
                        ? "The kind of server is unknown, so it is simulated as vanilla, and no setting is given."
                        : "These values, which may differ from those written in a file that it ignores.",
                List.of(),
                List.of(),
                List.of(Section.Table.of(
                        server.evidence(),
                        fact -> List.of(fact.name(), fact.value(), fact.source()),
                        "",
                        "In effect",
                        "Source")),
                List.of("The newest log is trusted first, then level.dat and the mods, and configuration files last."));
    }

    Section runs() {
        List<ObservedRun> runs = results.observed();
        long pools = runs.stream()
                .filter(ObservedRun::counts)
                .map(ObservedRun::pool)
                .distinct()
                .count();
        return new Section(
                "What has this server really done?",
                pools == 0
                        ? "No pregeneration was found that can be used. Run Chunky over new land for a few minutes, or give --observed."
                        : "The forecast passes through its own runs, at " + Numbers.count(pools, "pool size") + ".",
                List.of(Basis.OBSERVED),
                List.of(),
                runs.isEmpty()
                        ? List.of()
                        : List.of(Section.Table.of(
                                runs,
                                ServerSections::row,
                                "From",
                                "Dimension",
                                "Workers",
                                "Chunks a second",
                                "Steady for",
                                "")),
                runs.isEmpty()
                        ? List.of()
                        : List.of("A rate is chunks by the clock, without the start, stalls and land that existed."
                                + " Of several runs with one pool size, each counts by its length."));
    }

    private static List<Object> row(ObservedRun run) {
        return List.of(
                run.source(),
                run.dimension(),
                Objects.toString(run.workers(), "unknown")
                        + (run.workers() != null && run.poolAssumed() ? " (assumed)" : ""),
                run.verdict().hasRate ? Numbers.number(run.rate()) : "–",
                run.seconds() == 0 ? "–" : Numbers.duration(run.seconds()),
                run.verdict().words
                        + (run.verdict().hasRate && run.skippedChunks() ? "; skipped chunks are left out" : ""));
    }
}
