package chunklab.conform;

import chunklab.conform.SlotContent.Health;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Holds what is really in a folder against the model. The driver's own reading has no say in this. */
final class FolderAudit {
    final Map<ChunkPos, StoredChunk> found;

    private final ExpectedFolder expected;
    private final String after;
    private final Consumer<Complaint> remarks;

    /** @param after the request that has just been answered, such as "flush" */
    FolderAudit(ExpectedFolder expected, String after, Consumer<Complaint> remarks) throws IOException {
        this.found = GameReader.read(expected.path);
        this.expected = expected;
        this.after = "After " + after + ", ";
        this.remarks = remarks;
    }

    void checkChunks() {
        Set<ChunkPos> all = new LinkedHashSet<>(expected.chunks());
        all.addAll(found.keySet());
        for (ChunkPos chunk : all) {
            StoredChunk stored = found.get(chunk);
            if (stored == null) {
                checkGone(chunk, "it has no entry");
            } else if (!expected.mayBeAsAtStart(chunk) || !stored.holdsTheSameAs(expected.storedAtStart.get(chunk))) {
                check(chunk, stored);
            }
        }
        checkSectors();
    }

    private void check(ChunkPos chunk, StoredChunk stored) {
        StoredChunk.Loading loading = stored.load();
        byte[] nbt = loading.nbt();
        if (stored.isDropped()) {
            checkGone(chunk, String.valueOf(loading.flaw()));
            remark(Symptom.OFF_FORMAT, chunk, "the game drops chunk " + chunk + ", since " + loading.flaw());
        } else if (nbt == null) {
            if (!expected.mayBe(chunk, Health.DAMAGED)) {
                harm(Symptom.UNLOADABLE, chunk, "the game cannot load %s: " + loading.flaw());
            }
        } else if (expected.allowed(chunk, nbt).isEmpty()) {
            harm(Symptom.WRONG_DATA, chunk, "the game loads %s as " + expected.describeWrong(chunk, nbt));
        } else if (loading.flaw() != null) {
            remark(Symptom.OFF_FORMAT, chunk, "the game loads chunk " + chunk + ", but " + loading.flaw());
        } else if (expected.allowed(chunk, nbt)
                .filter(version -> version.nbt.length != nbt.length)
                .isPresent()) {
            remark(
                    Symptom.OFF_FORMAT,
                    chunk,
                    "the game loads chunk " + chunk
                            + ", but its NBT is not spelt as the game's is: a NUL in one byte, say, or a root with a name");
        }
    }

    private void checkGone(ChunkPos chunk, String why) {
        StoredChunk before = expected.storedAtStart.get(chunk);
        if (expected.mayBe(chunk, Health.ABSENT)) {
            return;
        } else if (!expected.mayBe(chunk, Health.DAMAGED)) {
            harm(
                    Symptom.CHANGE_LOST,
                    chunk,
                    "the game does not find %s in " + chunk.region().fileName() + ": " + why);
        } else if (before != null && !before.isDropped()) {
            remark(Symptom.DAMAGE_DROPPED, chunk, "the damaged chunk " + chunk + " is gone, and with it any repair");
        }
    }

    /** The game does not notice an overlap, and frees the shared sectors when it saves either chunk. */
    private void checkSectors() {
        Map<String, List<Map.Entry<ChunkPos, StoredChunk>>> byFile = found.entrySet().stream()
                .filter(entry -> !entry.getValue().isDropped())
                .sorted(Comparator.comparingInt(entry -> entry.getValue().firstSector()))
                .collect(Collectors.groupingBy(entry -> entry.getKey().region().fileName()));
        byFile.forEach((file, entries) -> {
            for (int index = 1; index < entries.size(); index++) {
                Map.Entry<ChunkPos, StoredChunk> one = entries.get(index - 1);
                Map.Entry<ChunkPos, StoredChunk> next = entries.get(index);
                if (one.getValue().overlaps(next.getValue()) && !overlappedAtStart(one.getKey(), next.getKey())) {
                    remark(
                            Symptom.SHARED_SECTORS,
                            one.getKey(),
                            "chunks " + one.getKey() + " and " + next.getKey() + " both own sector "
                                    + next.getValue().firstSector() + " of " + file
                                    + ", so the game's next save of one can destroy the other");
                }
            }
        });
    }

    private boolean overlappedAtStart(ChunkPos one, ChunkPos other) {
        StoredChunk first = expected.storedAtStart.get(one);
        StoredChunk second = expected.storedAtStart.get(other);
        return first != null && second != null && first.overlaps(second);
    }

    /** For when the driver has let go of the folder, and has had its time to tidy up. */
    void checkOtherFiles() throws IOException {
        for (Map.Entry<String, byte[]> stranger : expected.start.strangers.entrySet()) {
            Path file = expected.path.resolve(stranger.getKey());
            if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), stranger.getValue())) {
                remarks.accept(new Complaint(
                        Symptom.OTHER_CHUNK_HARMED,
                        after + stranger.getKey() + ", which is no file of the driver's, is changed or gone."));
            }
        }
        for (Path file : GameReader.list(expected.path)) {
            String name = String.valueOf(file.getFileName());
            Optional<ChunkPos> owner = ChunkPos.ofSidecarName(name);
            if (owner.isPresent() && !hasStub(found, owner.get()) && !wasLeftAlready(name, owner.get())) {
                remark(Symptom.SIDECAR_LEFT, owner.get(), name + " is still there, though no entry leads to it");
            }
        }
    }

    private boolean wasLeftAlready(String sidecar, ChunkPos owner) {
        return expected.start.files().containsKey(sidecar) && !hasStub(expected.storedAtStart, owner);
    }

    private static boolean hasStub(Map<ChunkPos, StoredChunk> chunks, ChunkPos chunk) {
        StoredChunk stored = chunks.get(chunk);
        return stored != null && stored.inSidecar();
    }

    /** {@code what} has a %s for the chunk. */
    private void harm(Symptom ifItWasChanged, ChunkPos chunk, String what) {
        boolean own = expected.wasChanged(chunk);
        String name = "chunk " + chunk + (own ? "" : " (which no request changed)");
        remark(own ? ifItWasChanged : Symptom.OTHER_CHUNK_HARMED, chunk, what.replaceFirst("%s", name));
    }

    private void remark(Symptom symptom, ChunkPos chunk, String what) {
        remarks.accept(new Complaint(symptom, after + what + ".", chunk));
    }
}
