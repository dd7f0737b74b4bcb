package chunklab.cli.findings;

import chunklab.grid.ChunkPos;
import chunklab.region.Fault;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import chunklab.store.ChunkDamage;
import chunklab.worlds.survey.ChunkSummary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The damaged or the irregular chunks of a world: a row for each, and a group for each file and cause. */
public final class Findings {
    /** Each entry of a garbage header has a problem of its own. Past this many, a chunk gets that of its cause. */
    private static final int MOST_PARTICULARS = 100_000;

    private static final int MOST_LINES = 20;

    private final ChunkRows<Cause, Survey.Finding> rows = new ChunkRows<>(Findings::row);
    private final List<Survey.Group> groups = new ArrayList<>();

    public void addDamaged(String file, List<ChunkDamage> damaged) {
        boolean particulars = rows.details() < MOST_PARTICULARS;
        add(
                file,
                damaged,
                ChunkDamage::chunk,
                one -> particulars ? Cause.of(one.fault()).withProblem(one.problem()) : Cause.of(one.fault()));
    }

    public void addIrregular(String file, List<ChunkSummary> chunks) {
        add(
                file,
                chunks.stream().filter(one -> one.irregularity().isPresent()).toList(),
                ChunkSummary::chunk,
                chunk -> Cause.ofIrregular(chunk.compression()));
    }

    /** False for a chunk that may be sound, though it could not be read here. */
    public static boolean canBeReplaced(Survey.Finding finding) {
        return Stream.of(Fault.values())
                .filter(Fault::mayBeSound)
                .noneMatch(fault -> Cause.of(fault).code().equals(finding.code()));
    }

    public Collection<Survey.Finding> rows() {
        return rows;
    }

    public List<Survey.Group> groups() {
        return groups;
    }

    /** For a terminal: the first few files of each cause, and then what to do about it. */
    public List<String> lines(String title, Function<Survey.Finding, String> next) {
        Map<String, List<Survey.Group>> byCode = groups.stream()
                .collect(Collectors.groupingBy(group -> group.first().code(), LinkedHashMap::new, Collectors.toList()));
        List<String> lines = new ArrayList<>();
        byCode.forEach((code, alike) -> {
            int shown = Math.min(alike.size(), Math.max(1, MOST_LINES / byCode.size()));
            alike.subList(0, shown).forEach(group -> lines.add(title + ": " + describe(group)));
            if (shown < alike.size()) {
                long chunks = alike.stream()
                        .skip(shown)
                        .mapToLong(Survey.Group::chunks)
                        .sum();
                lines.add(title + ": " + Numbers.count(chunks, "more chunk") + " in "
                        + Numbers.count(alike.size() - shown, "more file") + ", which --json lists [" + code + "]");
            }
        });
        byCode.values().stream()
                .map(alike -> alike.get(0).first())
                .collect(Collectors.groupingBy(
                        next, LinkedHashMap::new, Collectors.mapping(Survey.Finding::code, Collectors.joining(", "))))
                .forEach((step, codes) -> lines.add("Next [" + codes + "]: " + step));
        return lines;
    }

    private <T> void add(String file, List<T> items, Function<T, ChunkPos> chunkOf, Function<T, Cause> causeOf) {
        rows.add(file, items, chunkOf, causeOf);
        Map<String, Survey.Group> byCode = new LinkedHashMap<>();
        for (T item : items) {
            Survey.Finding finding = row(file, chunkOf.apply(item), causeOf.apply(item));
            byCode.merge(
                    finding.code(),
                    new Survey.Group(finding, 1),
                    (known, one) -> new Survey.Group(known.first(), known.chunks() + 1));
        }
        groups.addAll(byCode.values());
    }

    private static Survey.Finding row(String file, ChunkPos chunk, Cause cause) {
        return new Survey.Finding(
                file,
                chunk.x(),
                chunk.z(),
                16L * chunk.x(),
                16L * chunk.z(),
                cause.code(),
                cause.problem(),
                cause.next());
    }

    private static String describe(Survey.Group group) {
        Survey.Finding first = group.first();
        return first.file() + ": chunk " + new ChunkPos(first.x(), first.z()) + " at block " + first.blockX() + ", "
                + first.blockZ() + (group.chunks() > 1 ? ", and " + Numbers.count(group.chunks() - 1) + " more" : "")
                + ": " + first.problem() + " [" + first.code() + "]";
    }
}
