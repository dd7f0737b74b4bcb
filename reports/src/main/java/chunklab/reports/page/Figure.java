package chunklab.reports.page;

import chunklab.reports.json.Json;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.Remedy;
import chunklab.reports.records.Scaling;
import chunklab.reports.stats.Measurement;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something that the page's script draws. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
public sealed interface Figure {
    default String json() {
        return Json.forScript(this);
    }

    /** Whether it takes the chart library, which adds a megabyte to the page. */
    default boolean needsCharts() {
        return !(this instanceof Steps
                || this instanceof Rings
                || this instanceof WorldMap
                || this instanceof SectorMap);
    }

    record Bars(String title, List<Bar> bars) implements Figure {
        public static Bars of(String title, List<Measurement> measurements, Function<Measurement, String> label) {
            return new Bars(
                    title,
                    measurements.stream()
                            .map(one -> new Bar(
                                    label.apply(one),
                                    one.micros(),
                                    one.low(),
                                    one.hasInterval() ? one.high() : null,
                                    one.forkMeans()))
                            .toList());
        }
    }

    /** In microseconds. {@code high} is null if there is no interval. */
    record Bar(
            String label,
            double value,
            double low,
            @Nullable Double high,
            List<Double> forks) {}

    record Percentiles(String title, List<String> names, Map<String, List<Double>> micros) implements Figure {
        public static Percentiles of(
                String title, List<Measurement> measurements, Function<Measurement, String> label) {
            Map<String, List<Double>> micros = new LinkedHashMap<>();
            measurements.stream()
                    .filter(Measurement::hasPercentiles)
                    .forEach(one -> micros.put(
                            label.apply(one),
                            Measurement.PERCENTILES.stream().map(one::secondary).toList()));
            return new Percentiles(title, Measurement.PERCENTILES, micros);
        }
    }

    record Curves(String title, String xName, String yName, List<Curve> curves, List<Mark> marks) implements Figure {
        public Curves(String title, String xName, String yName, List<Curve> curves) {
            this(title, xName, yName, curves, List.of());
        }
    }

    /** A named place on the x axis, such as the advised setting. */
    record Mark(String name, double x) {}

    /** A measured curve is drawn as points, and a simulated one as a line with a band. */
    record Curve(String name, boolean measured, int colour, List<Point> points) {}

    record Point(double x, double y, double low, double high) {}

    /** Codecs, by the size of what they write and the time that it takes. */
    record Tradeoff(String title, List<Codec> codecs) implements Figure {}

    record Codec(String name, boolean inGame, Point point) {}

    /** Each of the first {@code workers} gets a row, even if it ran nothing. */
    record Timeline(String title, int workers, List<Scaling.Span> spans) implements Figure {
        public static final int MOST_WORKERS = 16;
        public static final String NOTE = "This is a stretch of the run that is about as busy as the whole, on at most "
                + MOST_WORKERS + " of its workers."
                + " A solid bar is one step of one chunk. An outlined bar means that at least one worker was idle for that cause."
                + " trace.json, beside this page, has the run for Perfetto.";
    }

    /** Bars that are each split into the same parts. */
    record Shares(String title, String unit, List<String> parts, List<Whole> wholes) implements Figure {}

    record Whole(String name, List<Double> parts) {}

    /** The status that each ring around a finished chunk needs, from the centre out. */
    record Rings(String title, List<String> statuses) implements Figure {}

    /** Counterexamples to step through. */
    record Steps(List<Story> stories) implements Figure {}

    /** {@code sectors} numbers those that the frames draw. It is empty if they draw every one after the header. */
    record Story(
            String name, String replay, List<String> lessons, List<Integer> sectors, List<CrashVerdict.Frame> frames) {}

    /**
     * One dimension's terrain.
     *
     * @param cellSide in chunks
     * @param cells each is x, z, whole chunks, their mean bytes, the finished ones, the damaged ones, the most
     *     seconds that players were near one, and the little-visited ones; arrays, to be small. One with damage goes on
     *     with the x and z of each damaged chunk, or of as many as there is room for, and its index in {@code remedies}.
     * @param teleport the game's command, without its coordinates
     */
    record WorldMap(String title, int cellSide, List<List<Integer>> cells, String teleport, List<Remedy> remedies)
            implements Figure {}

    /** @param cells a letter for each: H for the header, U used, F free, D damaged, R a whole record that no sound entry lists, X not known */
    record SectorMap(String title, int sectorsPerCell, String cells) implements Figure {}
}
