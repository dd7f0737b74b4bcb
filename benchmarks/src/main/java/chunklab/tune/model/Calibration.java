package chunklab.tune.model;

import static java.util.Objects.requireNonNull;

import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import chunklab.pyramid.Venue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/**
 * A cost profile from a server's own flight recording.
 *
 * <p>An event's duration includes its time in a queue. With one worker, steps run one after another, so each is charged
 * from the later of its own start and the end of the one before. With more, nothing can be said. Even a pool of one
 * starts spare threads while its worker is blocked, and their small share of the work does no harm.
 *
 * @param assumed the steps that keep their built-in cost, because the recording cannot give one
 */
public record Calibration(CostProfile profile, List<String> assumed) {
    private static final int FEWEST_EVENTS = 10;
    private static final double MOST_FOR_SPARE_THREADS = 0.15;

    /** An assumption. However well a recording times its own land, the land that is still to come may differ by this. */
    private static final double OTHER_LAND = 1.25;

    private static final byte[] MAGIC = {'F', 'L', 'R', 0};
    private static final String HOW =
            "start the server with \"-Dmax.bg.threads=1\", run /jfr start, generate some new land, and run /jfr stop";

    private record Event(String step, String dimension, String thread, Instant start, Instant end) {}

    public static boolean isRecording(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
        }
    }

    public List<String> measured() {
        return profile.steps().keySet().stream()
                .filter(step -> !assumed.contains(step))
                .toList();
    }

    public static Calibration of(Path recording) throws IOException {
        List<Event> events = read(recording);
        if (events.isEmpty()) {
            throw new IOException(recording + " has no minecraft.ChunkGeneration events from a worker; " + HOW);
        }
        // JDK 17 can lose the longer strings of any recording but a JVM's first.
        if (events.stream().anyMatch(event -> event.step().equals("null"))) {
            throw new IOException(
                    recording + " has lost the names of its steps, as a JVM's second recording can; " + HOW);
        }
        events.sort(Comparator.comparing(Event::end));
        checkOneWorker(recording, events);
        // The Nether and the End cost something else, so only the busiest dimension is kept.
        String dimension = Collections.max(
                        events.stream()
                                .collect(Collectors.groupingBy(Event::dimension, TreeMap::new, Collectors.counting()))
                                .entrySet(),
                        Map.Entry.comparingByValue())
                .getKey();
        Map<String, List<Double>> millis = new HashMap<>();
        Instant previousEnd = Instant.MIN;
        for (Event event : events) {
            Instant from = event.start().isAfter(previousEnd) ? event.start() : previousEnd;
            if (event.dimension().equals(dimension)) {
                millis.computeIfAbsent(event.step(), step -> new ArrayList<>())
                        .add(Duration.between(from, event.end()).toNanos() / 1e6);
            }
            previousEnd = event.end();
        }
        return summarise(recording, dimension, millis);
    }

    private static Calibration summarise(Path recording, String dimension, Map<String, List<Double>> millis)
            throws IOException {
        Pyramids game = millis.containsKey("terrain") ? Pyramids.V26_3 : Pyramids.V1_21;
        Map<String, CostProfile.Cost> steps = new LinkedHashMap<>();
        List<String> assumed = new ArrayList<>();
        for (ChunkStep step :
                game.generation().steps().subList(1, game.generation().steps().size())) {
            String name = CostProfile.key(step.status());
            List<Double> samples = millis.getOrDefault(name, List.of());
            if (samples.size() >= FEWEST_EVENTS && step.venue() != Venue.SERVER_THREAD) {
                steps.put(name, cost(samples));
            } else if (step.writeRadius() >= 0) {
                throw new IOException(recording + " has only " + samples.size() + " events for " + name + ", and needs "
                        + FEWEST_EVENTS + "; " + HOW);
            } else {
                steps.put(name, requireNonNull(CostProfile.builtIn().steps().get(name)));
                assumed.add(name);
            }
        }
        String source = recording.getFileName() + " (" + dimension + "; assumed: " + String.join(", ", assumed) + ")";
        return new Calibration(new CostProfile(CostProfile.FORMAT_VERSION, source, true, steps), assumed);
    }

    private static CostProfile.Cost cost(List<Double> samples) {
        double mean = samples.stream().mapToDouble(ms -> ms).average().orElseThrow();
        double deviation = Math.sqrt(
                samples.stream().mapToDouble(ms -> (ms - mean) * (ms - mean)).sum() / (samples.size() - 1));
        double margin = 2 * deviation / Math.sqrt(samples.size());
        DoubleUnaryOperator round = value -> Math.round(value * 1e4) / 1e4;
        return new CostProfile.Cost(
                round.applyAsDouble(mean),
                round.applyAsDouble(mean == 0 ? 0 : deviation / mean),
                round.applyAsDouble(Math.max(0, Math.min(mean - margin, mean / OTHER_LAND))),
                round.applyAsDouble(Math.max(mean + margin, mean * OTHER_LAND)));
    }

    /**
     * A pool of one replaces its thread after an idle spell, so the number of threads says nothing. An event is a spare
     * thread's if a busier thread was at work both before it and after it.
     */
    private static void checkOneWorker(Path recording, List<Event> events) throws IOException {
        Map<String, IntSummaryStatistics> lives = IntStream.range(0, events.size())
                .boxed()
                .collect(Collectors.groupingBy(at -> events.get(at).thread(), Collectors.summarizingInt(at -> at)));
        List<String> busiestFirst = lives.keySet().stream()
                .sorted(Comparator.comparingLong(
                        thread -> -requireNonNull(lives.get(thread)).getCount()))
                .toList();
        String[] worker = new String[events.size()];
        for (int rank = busiestFirst.size() - 1; rank >= 0; rank--) {
            IntSummaryStatistics life = requireNonNull(lives.get(busiestFirst.get(rank)));
            Arrays.fill(worker, life.getMin(), life.getMax() + 1, busiestFirst.get(rank));
        }
        long spare = IntStream.range(0, events.size())
                .filter(at -> !events.get(at).thread().equals(worker[at]))
                .count();
        if (spare > MOST_FOR_SPARE_THREADS * events.size()) {
            throw new IOException(recording
                    + " was made with several workers, so a step's time cannot be told from its wait; " + HOW);
        }
    }

    private static List<Event> read(Path recording) throws IOException {
        if (!Files.exists(recording)) {
            throw new NoSuchFileException(recording.toString());
        }
        List<Event> events = new ArrayList<>();
        try (RecordingFile file = new RecordingFile(recording)) {
            while (file.hasMoreEvents()) {
                RecordedEvent event = file.readEvent();
                if (event.getEventType().getName().equals("minecraft.ChunkGeneration")) {
                    RecordedThread thread = event.getThread();
                    String name = thread == null ? "" : String.valueOf(thread.getJavaName());
                    if (name.startsWith("Worker-Main-")) {
                        String step = String.valueOf(event.getString("status")).replaceFirst("^minecraft:", "");
                        events.add(new Event(
                                step,
                                String.valueOf(event.getString("level")),
                                name,
                                event.getStartTime(),
                                event.getEndTime()));
                    }
                }
            }
        } catch (IOException | RuntimeException | InternalError unreadable) {
            // The JDK's parser throws all three for a damaged file.
            throw new IOException(
                    recording + " is not a whole flight recording: " + unreadable.getMessage(), unreadable);
        }
        return events;
    }
}
