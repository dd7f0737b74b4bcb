package chunklab.cli.findings;

import chunklab.grid.ChunkPos;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import chunklab.store.WorldFolder;
import chunklab.worlds.survey.DamagedChunk;
import chunklab.worlds.survey.IrregularChunk;
import java.nio.file.Path;
import java.util.AbstractCollection;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The damaged or the irregular chunks of a world, in words. They may be millions, so each is worded as it is read. */
public final class FindingList {
    /** The chunks of one file that have one label, by the first of them. */
    public record Group(Path file, Survey.Finding first, NextStep step, int chunks) {}

    private record Worded(Path file, Survey.Finding row, NextStep step) {}

    private final int size;
    private final Supplier<Stream<Worded>> all;

    private FindingList(int size, Supplier<Stream<Worded>> all) {
        this.size = size;
        this.all = all;
    }

    public static FindingList ofDamaged(Collection<DamagedChunk> chunks, WorldFolder names) {
        return ofDamaged(chunks, names, chunk -> DamageWording.of(chunk).next());
    }

    /** With the caller's own advice. */
    public static FindingList ofDamaged(
            Collection<DamagedChunk> chunks, WorldFolder names, Function<DamagedChunk, String> next) {
        return new FindingList(
                chunks.size(),
                () -> chunks.stream()
                        .map(one -> worded(one.file(), names, one.chunk(), DamageWording.of(one), next.apply(one))));
    }

    public static FindingList ofIrregular(Collection<IrregularChunk> chunks, WorldFolder names) {
        return new FindingList(
                chunks.size(),
                () -> chunks.stream().map(one -> {
                    DamageWording wording = DamageWording.of(one);
                    return worded(one.file(), names, one.chunk(), wording, wording.next());
                }));
    }

    public Collection<Survey.Finding> rows() {
        return new AbstractCollection<>() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public Iterator<Survey.Finding> iterator() {
                return all.get().map(Worded::row).iterator();
            }
        };
    }

    public List<Group> groups() {
        Map<List<Object>, Group> groups = new LinkedHashMap<>();
        all.get()
                .forEachOrdered(one -> groups.merge(
                        List.of(one.file, one.row.label(), one.row.next()),
                        new Group(one.file, one.row, one.step, 1),
                        (known, more) -> new Group(known.file, known.first, known.step, known.chunks + 1)));
        return List.copyOf(groups.values());
    }

    /** For a terminal. */
    public List<String> lines(String title) {
        return ByCode.lines(title, groups().stream().map(FindingList::lineOf).toList());
    }

    private static Worded worded(Path file, WorldFolder names, ChunkPos chunk, DamageWording wording, String next) {
        Survey.Finding row = new Survey.Finding(
                names.nameOf(file),
                chunk.x(),
                chunk.z(),
                16L * chunk.x(),
                16L * chunk.z(),
                wording.code(),
                wording.cause().orElse(null),
                wording.problem(),
                next);
        return new Worded(file, row, wording.step());
    }

    private static ByCode.Line lineOf(Group group) {
        Survey.Finding first = group.first;
        return new ByCode.Line(
                first.label(),
                first.file() + ": chunk " + new ChunkPos(first.x(), first.z()) + " at block " + first.blockX() + ", "
                        + first.blockZ()
                        + (group.chunks > 1 ? ", and " + Numbers.count(group.chunks - 1) + " more" : "") + ": "
                        + first.problem(),
                first.next());
    }
}
