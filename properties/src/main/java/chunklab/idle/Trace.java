package chunklab.idle;

import chunklab.Internal;
import chunklab.reports.json.Json;
import chunklab.reports.json.OutputFile;
import chunklab.reports.page.Figure;
import chunklab.reports.records.IdleCause;
import chunklab.reports.records.Scaling.Span;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When each step of one simulated run ran, and when workers were idle, and why. */
@Internal
public final class Trace {
    /** About a square of 64 by 64, and 7 MB in a file. Of a longer run, the start is kept. */
    private static final int MOST_STEPS = 50_000;

    /** An excerpt may start at any multiple of this fraction of its length. */
    private static final int SLICES = 8;

    /** Of the Trace Event format. {@code ph} is X for a stretch, in microseconds, and M for the name of a track. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record TraceEvent(
            String ph,
            int pid,
            int tid,
            String name,
            @Nullable String cat,
            @Nullable Long ts,
            @Nullable Long dur,
            @Nullable Map<String, Object> args) {
        static TraceEvent naming(String what, int pid, int tid, String name) {
            return new TraceEvent("M", pid, tid, what, null, null, null, Map.of("name", name));
        }

        static TraceEvent of(int pid, int tid, Span span, @Nullable Map<String, Object> args) {
            long start = Math.round(span.start() * 1000);
            long length = Math.round(span.end() * 1000) - start;
            return new TraceEvent(
                    "X", pid, tid, span.label(), span.waiting() ? "waiting" : "running", start, length, args);
        }
    }

    private final String name;
    private final double excerptMillis;
    private final List<LoggedStep> steps;
    private final List<Span> idle = new ArrayList<>();
    private final long nanos;

    public Trace(String name, RunLog log, IdleTime causes, double excerptMillis) {
        this.name = name;
        this.excerptMillis = excerptMillis;
        this.steps = log.byStart().stream().limit(MOST_STEPS).toList();
        this.nanos = steps.stream().mapToLong(step -> step.end).max().orElse(0);
        for (IdleCause cause : IdleCause.values()) {
            causes.spellsOf(cause).stream()
                    .takeWhile(spell -> spell.start() < nanos)
                    .forEach(spell -> idle.add(new Span(
                            "idle: " + cause.words,
                            "at least one worker is idle",
                            spell.start() / 1e6,
                            Math.min(nanos, spell.end()) / 1e6,
                            true)));
        }
    }

    private static Span spanOf(LoggedStep step) {
        return new Span(
                step.worker >= 0 ? "worker " + (step.worker + 1) : step.onServerThread ? "server thread" : "IO threads",
                LoggedStep.nameOf(step.status()) + " " + step.chunk,
                step.start / 1e6,
                step.end / 1e6,
                false);
    }

    /** As much as a page can show. */
    public List<Span> excerpt() {
        double from = typicalStart();
        double to = from + excerptMillis;
        return Stream.concat(
                        steps.stream()
                                .filter(step -> step.worker < Figure.Timeline.MOST_WORKERS)
                                .map(Trace::spanOf),
                        idle.stream())
                .filter(span -> span.end() > from && span.start() < to)
                .map(span -> new Span(
                        span.row(),
                        span.label(),
                        round(Math.max(from, span.start())),
                        round(Math.min(to, span.end())),
                        span.waiting()))
                .toList();
    }

    /** Of the stretch whose workers are most nearly as busy as in the whole trace. A run goes through phases. */
    private double typicalStart() {
        // A profile may cost next to nothing.
        double sliceMillis = Math.max(excerptMillis / SLICES, nanos / 1e6 / MOST_STEPS);
        double[] busy = new double[(int) (nanos / 1e6 / sliceMillis) + 1];
        for (LoggedStep step : steps) {
            if (step.worker >= 0) {
                busy[(int) ((step.start + step.end) / 2e6 / sliceMillis)] += step.end - step.start;
            }
        }
        double typical = SLICES * Arrays.stream(busy).average().orElseThrow();
        return sliceMillis
                * IntStream.range(0, busy.length - SLICES)
                        .boxed()
                        .min(Comparator.comparingDouble(first -> Math.abs(
                                Arrays.stream(busy, first, first + SLICES).sum() - typical)))
                        .orElse(0);
    }

    private static double round(double millis) {
        return Math.round(millis * 1000) / 1000.0;
    }

    public void writeTo(Path file) throws IOException {
        write(List.of(this), file);
    }

    /** For Perfetto and chrome://tracing, which show each run as a process, on one clock. */
    public static void write(List<Trace> traces, Path file) throws IOException {
        List<TraceEvent> events = new ArrayList<>();
        for (int index = 0; index < traces.size(); index++) {
            traces.get(index).addTo(events, index + 1);
        }
        OutputFile.write(file, Json.compact(Map.of("traceEvents", events)));
    }

    private void addTo(List<TraceEvent> events, int pid) {
        Map<String, Integer> tracks = new LinkedHashMap<>();
        for (LoggedStep step : steps) {
            Span span = spanOf(step);
            Map<String, Object> args = new LinkedHashMap<>();
            args.put("x", step.chunk.x());
            args.put("z", step.chunk.z());
            events.add(TraceEvent.of(pid, trackOf(span, tracks, pid), span, args));
        }
        idle.forEach(span -> events.add(TraceEvent.of(pid, trackOf(span, tracks, pid), span, null)));
        tracks.forEach((row, track) -> events.add(TraceEvent.naming("thread_name", pid, track, row)));
        events.add(TraceEvent.naming("process_name", pid, 0, name));
    }

    /** Perfetto takes thread numbers to be the machine's, so no two runs may share one. */
    private static int trackOf(Span span, Map<String, Integer> tracks, int pid) {
        return tracks.computeIfAbsent(span.row(), row -> 1000 * pid + tracks.size());
    }
}
