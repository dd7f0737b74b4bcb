package chunklab.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.disk.Disk;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.store.UpgradeOptions;
import chunklab.store.WorldFolder;
import chunklab.store.WorldUpgrader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Several handles on one real dimension. The model is a number for each chunk, and which handle is the writer. */
class HandlesProperties {
    private static final List<ChunkPos> CHUNKS = List.of(new ChunkPos(1, 1), new ChunkPos(3, 1), new ChunkPos(5, 1));

    enum Act {
        READ,
        WRITE,
        CLOSE,
        UPGRADE
    }

    enum Situation {
        REFUSED_WRITE,
        REFUSED_LEVEL,
        REFUSED_UPGRADE,
        UPGRADE_BESIDE_A_READER,
        READ_BESIDE_A_WRITER,
        WRITE_WITH_AN_OLD_HEADER
    }

    /** A place that has no handle first opens one of that kind, by that spelling. */
    record Move(int place, Act act, ChunkPos chunk, Handle.Kind kind, Spelling spelling) {}

    @Provide
    Arbitrary<List<Move>> moves() {
        return Combinators.combine(
                        Arbitraries.integers().between(0, 2),
                        Arbitraries.of(Act.READ, Act.READ, Act.WRITE, Act.WRITE, Act.CLOSE, Act.CLOSE, Act.UPGRADE),
                        Arbitraries.of(CHUNKS),
                        Arbitraries.of(Handle.Kind.class),
                        Arbitraries.of(Spelling.class))
                .as(Move::new)
                .list()
                .ofMaxSize(40)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    @Property(tries = 70)
    @Reaches(Situation.class)
    void handlesInAnyOrderLoseNoWriteAndReadNoOtherChunk(@ForAll("moves") List<Move> moves) throws IOException {
        try (Run run = new Run()) {
            for (Move move : moves) {
                run.play(move);
            }
        }
    }

    private static final class Run implements Closeable {
        private record Open(Handle handle, Handle.Kind kind, int writesBefore, Map<ChunkPos, Integer> read) {}

        private final Path folder = Files.createTempDirectory("handles");
        private final Path world = folder.resolve("world");
        private final Path file = world.resolve("region/r.0.0.mca");
        private final Threads threads = Threads.real(1);
        private final Map<Integer, Open> open = new HashMap<>();
        private final Map<ChunkPos, Integer> saved = new HashMap<>();
        private Open writer;
        private int writes;

        Run() throws IOException {
            try (Handle first = Handle.Kind.REGION_FILE.open(world, Disk.real(), threads)) {
                for (ChunkPos chunk : CHUNKS) {
                    first.write(chunk, ++writes);
                    saved.put(chunk, writes);
                }
            }
        }

        void play(Move move) throws IOException {
            if (move.act() == Act.UPGRADE) {
                upgrade(move.spelling().of(world));
            } else if (move.act() == Act.CLOSE) {
                close(move.place());
            } else if (open.containsKey(move.place()) || open(move)) {
                Open at = open.get(move.place());
                if (move.act() == Act.WRITE && at.kind() != Handle.Kind.READ_ONLY_LEVEL) {
                    write(at, move.chunk());
                } else {
                    // A level may still hold the chunk as it read it before.
                    Integer held =
                            at.kind() == Handle.Kind.READ_ONLY_LEVEL ? at.read().get(move.chunk()) : null;
                    int read = at.handle().read(move.chunk());
                    assertThat(read).isIn(saved.get(move.chunk()), held);
                    at.read().put(move.chunk(), read);
                    Tried.reach(Situation.READ_BESIDE_A_WRITER, !mayWrite(at) && at.writesBefore() < writes);
                }
            }
        }

        private boolean open(Move move) {
            boolean allowed = move.kind() != Handle.Kind.LEVEL || writer == null;
            check(allowed, Situation.REFUSED_LEVEL, () -> {
                Handle handle = move.kind()
                        .open(move.spelling().of(world), move.spelling().disk(), threads);
                open.put(move.place(), new Open(handle, move.kind(), writes, new HashMap<>()));
                writer = move.kind() == Handle.Kind.LEVEL ? open.get(move.place()) : writer;
            });
            return allowed;
        }

        private void write(Open at, ChunkPos chunk) {
            check(mayWrite(at), Situation.REFUSED_WRITE, () -> {
                at.handle().write(chunk, writes + 1);
                Tried.reach(Situation.WRITE_WITH_AN_OLD_HEADER, writer == null && at.writesBefore() < writes);
                saved.put(chunk, ++writes);
                writer = at;
            });
        }

        private void upgrade(Path spelt) {
            check(writer == null, Situation.REFUSED_UPGRADE, () -> {
                int mark = ++writes;
                UpgradeOptions options = UpgradeOptions.defaults().withHook(tag -> tag.putInt("upgrade", mark));
                new WorldUpgrader(WorldFolder.find(spelt), options, threads, (writing, done, total) -> {}).run();
                Tried.reach(Situation.UPGRADE_BESIDE_A_READER, !open.isEmpty());
            });
        }

        private boolean mayWrite(Open at) {
            return writer == null || writer.equals(at);
        }

        private static void check(boolean allowed, Situation refusal, ThrowingCallable call) {
            Throwable thrown = catchThrowable(call);
            assertThat(thrown)
                    .matches(it -> allowed ? it == null : Handle.isRefusal(it), allowed ? "none" : "a refusal");
            Tried.reach(refusal, !allowed);
        }

        private void close(int place) throws IOException {
            Open closed = open.remove(place);
            if (closed != null) {
                closed.handle().close();
                writer = closed.equals(writer) ? null : writer;
            }
        }

        @Override
        public void close() throws IOException {
            try (threads) {
                for (int place : List.copyOf(open.keySet())) {
                    close(place);
                }
                for (ChunkPos chunk : CHUNKS) {
                    assertThat(Handle.readOnce(file, chunk)).isEqualTo(saved.get(chunk));
                }
            } finally {
                try (Stream<Path> all = Files.walk(folder)) {
                    all.sorted(Collections.reverseOrder())
                            .forEach(path -> path.toFile().delete());
                }
            }
        }
    }
}
