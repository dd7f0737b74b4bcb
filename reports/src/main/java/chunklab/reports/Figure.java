package chunklab.reports;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** Something that the page's script draws. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
public sealed interface Figure {
    default String json() {
        return Json.forScript(this);
    }

    record Bars(String title, String unit, List<Bar> bars) implements Figure {}

    record Bar(String label, double value, double low, double high) {
        static Bar of(String label, Measurement measurement) {
            return new Bar(label, measurement.micros(), measurement.low(), measurement.high());
        }
    }

    record Curves(String title, String xName, String yName, List<Curve> curves) implements Figure {}

    /** A measured curve is drawn as points with error bars, and a simulated one as a line with a band. */
    record Curve(String name, boolean measured, int colour, List<Point> points) {}

    record Point(double x, double y, double low, double high) {}

    record Timeline(String title, List<Scaling.Span> spans) implements Figure {}

    /** Counterexamples to step through. */
    record Steps(List<Story> stories) implements Figure {}

    record Story(String name, String replay, List<CrashVerdict.Frame> frames) {}
}
