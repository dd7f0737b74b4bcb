package chunklab.conform;

import chunklab.conform.SlotContent.Health;
import chunklab.crash.program.OwedVersions;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The model of one folder: what each chunk may be, from the files at the start and the driver's answers since. */
final class ExpectedFolder {
    final Path path;
    final GameFolder start;
    final Map<ChunkPos, StoredChunk> storedAtStart;

    private final Map<ChunkPos, OwedVersions<SlotContent>> owed = new LinkedHashMap<>();
    private final Set<ChunkPos> changed = new HashSet<>();
    private final List<MadeChunk> versions = new ArrayList<>();

    /** Puts the files there. */
    ExpectedFolder(Path path, GameFolder start) throws IOException {
        this.path = path;
        this.start = start;
        start.writeTo(path);
        this.storedAtStart = GameReader.read(path);
        Stream.concat(start.chunks.keySet().stream(), storedAtStart.keySet().stream())
                .forEach(this::owedBy);
        start.chunks.values().stream()
                .flatMap(state -> Stream.ofNullable(state.content()))
                .forEach(versions::add);
    }

    /** An entry that the kit did not make on purpose is part of the damage that it did. */
    SlotContent atStart(ChunkPos chunk) {
        return start.chunks.getOrDefault(
                chunk, storedAtStart.containsKey(chunk) ? new SlotContent(Health.DAMAGED, null) : SlotContent.NO_CHUNK);
    }

    private OwedVersions<SlotContent> owedBy(ChunkPos chunk) {
        return owed.computeIfAbsent(chunk, unused -> new OwedVersions<>(atStart(chunk)));
    }

    /** Without content, it is a deletion. */
    void change(ChunkPos chunk, @Nullable MadeChunk content, boolean accepted) {
        changed.add(chunk);
        Stream.ofNullable(content).forEach(versions::add);
        owedBy(chunk).change(content == null ? SlotContent.NO_CHUNK : new SlotContent(Health.SOUND, content), accepted);
    }

    void flush(boolean accepted) {
        owed.values().forEach(each -> each.flush(accepted));
    }

    Set<ChunkPos> chunks() {
        return owed.keySet();
    }

    /** Whether the driver was ever asked to write or delete it. */
    boolean wasChanged(ChunkPos chunk) {
        return changed.contains(chunk);
    }

    boolean mayBeAsAtStart(ChunkPos chunk) {
        return owedBy(chunk).now().contains(atStart(chunk));
    }

    boolean mayBe(ChunkPos chunk, Health health) {
        return owedBy(chunk).now().stream().anyMatch(state -> state.health() == health);
    }

    /** The version that this NBT is, if it is one that the chunk may be. */
    Optional<MadeChunk> allowed(ChunkPos chunk, byte[] nbt) {
        return contentsOf(chunk).filter(content -> content.matches(nbt)).findFirst();
    }

    /** Such as "version 3", or "absent". */
    String describe(ChunkPos chunk) {
        return owedBy(chunk).now().stream().map(SlotContent::toString).collect(Collectors.joining(" or "));
    }

    /** Says what NBT is that the chunk may not be, and what it should be. */
    String describeWrong(ChunkPos chunk, byte[] nbt) {
        long tree = TreeDifference.fingerprint(nbt);
        Optional<String> known = versions.stream()
                .filter(version -> version.nbt.length == nbt.length && TreeDifference.fingerprint(version.nbt) == tree)
                .findFirst()
                .map(version -> version + (version.pos.equals(chunk) ? "" : " of chunk " + version.pos));
        Optional<String> difference = contentsOf(chunk)
                .filter(content -> !mayBe(chunk, Health.DAMAGED))
                .findFirst()
                .flatMap(content -> TreeDifference.between(content.nbt, nbt))
                .map(where -> "changed data: " + where);
        return known.isEmpty() && difference.isPresent()
                ? difference.get()
                : known.orElse("data that nobody wrote") + ", though it is " + describe(chunk);
    }

    private Stream<MadeChunk> contentsOf(ChunkPos chunk) {
        return owedBy(chunk).now().stream().flatMap(state -> Stream.ofNullable(state.content()));
    }
}
