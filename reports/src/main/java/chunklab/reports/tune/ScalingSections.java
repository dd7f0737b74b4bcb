package chunklab.reports.tune;

import static java.util.Objects.requireNonNullElse;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.Results;
import chunklab.reports.records.Scaling;
import chunklab.reports.text.Numbers;
import chunklab.reports.text.Ranges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pool sizes, pregeneration and flight. */
record ScalingSections(Results results) {
    List<Section> all() {
        return results.scaling().flights().isEmpty()
                ? List.of(pregeneration(), workers())
                : List.of(pregeneration(), workers(), flight());
    }

    private Outlook outlook() {
        return results.outlook();
    }

    private List<Basis> basis() {
        return List.of(Basis.SIMULATED, outlook().observed() ? Basis.OBSERVED : Basis.ASSUMED);
    }

    private String scale() {
        if (outlook().observed()) {
            return "Rates are scaled to this server's own runs.";
        }
        return results.scaling().calibrated()
                ? "Step costs are from " + results.scaling().profile() + "."
                : "With no run of this server to go by, rates are those of ordinary servers, from the slowest to the fastest.";
    }

    private Section workers() {
        List<Figure.Curve> curves = new ArrayList<>();
        for (Outlook.Curve curve : outlook().curves()) {
            curves.add(new Figure.Curve(
                    curve.name(),
                    false,
                    curves.size(),
                    curve.points().stream()
                            .map(point -> new Figure.Point(
                                    point.workers(), point.chunksPerSecond(), point.low(), point.high()))
                            .toList()));
        }
        List<Figure.Point> observed = results.observed().stream()
                .filter(ObservedRun::counts)
                .map(run -> new Figure.Point(run.pool(), run.rate(), run.rate(), run.rate()))
                .toList();
        if (!observed.isEmpty()) {
            curves.add(new Figure.Curve("observed on this server", true, 0, observed));
        }
        return new Section(
                "Where do more workers stop helping?",
                levelling(),
                basis(),
                List.of(new Figure.Curves(
                        "Pregeneration", "workers", "chunks a second", curves, new Settings(results).workers())),
                List.of(ratesByPool()),
                List.of(
                        "A band is the range in which the rate is thought to lie. The table gives it in chunks a second, with what limits it. "
                                + scale()));
    }

    private String levelling() {
        List<Outlook.Curve> curves = outlook().curves();
        return curves.size() > 1
                        && curves.stream()
                                        .map(Outlook.Curve::levelling)
                                        .distinct()
                                        .count()
                                == 1
                ? "With the advice or without, " + curves.get(0).levelling()
                : curves.stream()
                        .map(curve -> curve.name() + ": " + curve.levelling())
                        .collect(Collectors.joining("\n"));
    }

    private Section.Table ratesByPool() {
        List<Outlook.Curve> curves = outlook().curves();
        return Section.Table.of(
                curves.stream()
                        .flatMap(curve -> curve.points().stream())
                        .map(Scaling.Point::workers)
                        .distinct()
                        .sorted()
                        .toList(),
                workers -> Stream.<Object>concat(
                                Stream.of(workers), curves.stream().map(curve -> rateAt(curve, workers)))
                        .toList(),
                Stream.concat(Stream.of("Workers"), curves.stream().map(Outlook.Curve::name))
                        .toArray(String[]::new));
    }

    private static String rateAt(Outlook.Curve curve, int workers) {
        return curve.points().stream()
                .filter(point -> point.workers() == workers)
                .map(point -> Ranges.of(point.low(), point.high()) + " (" + point.bottleneck() + ")")
                .findFirst()
                .orElse("–");
    }

    private Section pregeneration() {
        boolean changes = outlook().jobs().stream()
                .anyMatch(job -> !job.before().words().equals(job.after().words()));
        String[] columns = changes
                ? new String[] {"Radius in blocks", "Now", "After the advice"}
                : new String[] {"Radius in blocks", "Takes"};
        return new Section(
                "How long does pregeneration take, and how much disk?",
                "Chunky covers a square, so twice the radius takes four times as long.",
                basis(),
                List.of(),
                List.of(Section.Table.of(
                        outlook().jobs().stream()
                                .sorted(Comparator.comparingInt(Outlook.Job::radiusBlocks))
                                .toList(),
                        job -> List.<Object>of(
                                        Numbers.count(job.radiusBlocks()),
                                        job.before().words(),
                                        job.after().words())
                                .subList(0, columns.length),
                        columns)),
                List.of(
                        "For a square of new land. Sizes are measured on the sample's finished chunks, and leave out entities and points of interest. "
                                + scale()));
    }

    private Section flight() {
        List<Scaling.Flight> flights = results.scaling().flights();
        Scaling.Flight first = flights.get(0);
        return new Section(
                "How fast can " + Numbers.count(outlook().players(), "player") + " move over new land?",
                "They can move " + speed(first) + " blocks a second at view distance " + first.viewDistance()
                        + ", with " + Numbers.count(first.workers(), "worker") + ".",
                basis(),
                List.of(),
                List.of(Section.Table.of(
                        flights,
                        one -> List.of(one.viewDistance(), one.workers(), speed(one), one.bottleneck()),
                        "View distance",
                        "Workers",
                        "Blocks a second",
                        "Limit")),
                List.of(
                        "All of them at once, each into land of their own. A sprint is 5.6 blocks a second, and an elytra with rockets about 33."));
    }

    private static String speed(Scaling.Flight flight) {
        return Ranges.of(
                requireNonNullElse(flight.low(), flight.blocksPerSecond()),
                requireNonNullElse(flight.high(), flight.blocksPerSecond()));
    }
}
