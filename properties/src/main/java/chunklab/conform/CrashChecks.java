package chunklab.conform;

import chunklab.conform.RecordedRuns.RecordedRun;
import chunklab.crash.program.PromiseJudge.Exposure;
import chunklab.crash.program.PromiseJudge.Exposures;
import chunklab.grid.ChunkPos;
import chunklab.reports.records.CrashVerdict.Frame;
import chunklab.reports.records.CrashedProgram.Loss;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Three kinds of crash, on each of a few workloads. A loss fails only a driver that promised otherwise. */
final class CrashChecks {
    private enum CrashKind {
        KILL("kill", "A kill at any moment during", Set.of(Claim.KILL_SAFE)),
        FLUSHED("flushed", "A power cut straight after a flush of", Set.of(Claim.DURABLE)),
        POWER_CUT("power-cut", "A power cut at any moment during", Set.of(Claim.KILL_SAFE, Claim.DURABLE));

        final String id;
        final String words;

        @SuppressWarnings("ImmutableEnumChecker")
        final Set<Claim> promisedBy;

        CrashKind(String id, String words, Set<Claim> promisedBy) {
            this.id = id;
            this.words = words;
            this.promisedBy = promisedBy;
        }

        Stream<Exposure> in(Exposures all) {
            return switch (this) {
                case KILL -> Stream.of(all.kill());
                case FLUSHED -> Stream.of(all.afterFlush());
                case POWER_CUT -> Stream.of(all.powerCut(), all.afterFlush());
            };
        }
    }

    private CrashChecks() {}

    static List<KitCheck> all() {
        return Stream.of(
                        on("rewrite", "saves in the game's files", CrashChecks::rewrites),
                        on("new-file", "the first saves in a region", CrashChecks::newFiles),
                        on("sidecar", "saves into and out of sidecars", CrashChecks::sidecars),
                        on("trim", "saves and deletes that leave most of a file free", CrashChecks::trim),
                        on("many-regions", "saves in more regions than stay open", CrashChecks::manyRegions),
                        on("random", "random saves", RandomChecks::inGameFiles))
                .flatMap(checks -> checks)
                .toList();
    }

    private static Stream<KitCheck> on(String name, String workload, Function<ChunkMaker, Dialogue> dialogue) {
        return Stream.of(CrashKind.values())
                .map(kind -> new KitCheck(
                        "crash/" + kind.id + "/" + name,
                        kind.words + " " + workload + " leaves each chunk as it was last flushed"
                                + (kind == CrashKind.FLUSHED ? "." : ", or as it was written later."),
                        (kind == CrashKind.KILL ? "Servers are killed" : "Machines lose power")
                                + ", and what was saved before must still be there.",
                        (kit, unused) -> run(kit, kind, name, dialogue)));
    }

    private static Ruling run(Conformance kit, CrashKind kind, String name, Function<ChunkMaker, Dialogue> workload)
            throws IOException {
        Set<Claim> claims = kit.examiner.claims;
        if (!claims.contains(Claim.WRITE)) {
            return Ruling.of(Symptom.NOT_CLAIMED, "The driver does not claim to write.");
        }
        Dialogue dialogue = workload.apply(Conformance.makerFor(name, kit.examiner.options.seed()));
        RecordedRun run = kit.recorded.of(name, dialogue.withDeletesOnlyIf(claims.contains(Claim.DELETE)));
        Ruling ruling = rule(kind, run, claims.containsAll(kind.promisedBy));
        if (!ruling.fails() || run.sitting() == null || !kit.examiner.investigates()) {
            return ruling;
        }
        Path files =
                kit.examiner.keep(run.sitting().examination(), run.sitting().exchanges(), "");
        return new Ruling(ruling.remark(), ruling.story(), files, null);
    }

    private static Ruling rule(CrashKind kind, RecordedRun run, boolean promised) {
        Exposures exposures = run.exposures();
        Complaint remark = run.ruling().remark();
        if (exposures == null) {
            return promised || remark == null || !remark.fails()
                    ? run.ruling()
                    : Ruling.of(Symptom.NOT_JUDGED, "It fails without any crash. " + remark.happened());
        }
        Optional<Exposure> harm =
                kind.in(exposures).filter(one -> one.crashes().violations() > 0).findFirst();
        if (harm.isEmpty()) {
            // What is off the format has its own checks. A refusal leaves part of the workload untried.
            return Ruling.of(remark != null && remark.symptom() == Symptom.REFUSED ? remark : null);
        }
        Optional<Loss> loss = harm.get().losses().stream().max(Comparator.comparingLong(Loss::timesMet));
        String happened = Numbers.count(harm.get().crashes().violations()) + " of "
                + Numbers.count(harm.get().crashes().states(), "simulated state") + " harmed a chunk."
                + loss.map(one -> " " + one.title() + ".").orElse("");
        String claim = kind.promisedBy.stream().sorted().map(Claim::word).collect(Collectors.joining(" and "));
        List<String> story = new ArrayList<>();
        loss.ifPresent(one -> {
            one.frames().stream().map(Frame::caption).forEach(story::add);
            story.addAll(one.lessons());
        });
        Complaint found = promised
                ? new Complaint(Symptom.BROKEN_PROMISE, "The driver claims to be " + claim + ", but " + happened)
                : new Complaint(Symptom.NOT_CLAIMED, "The driver does not claim to be " + claim + ". " + happened);
        return new Ruling(found, story, null, null);
    }

    /** Each kind of change, with a flush after it and without, and the reuse of what it frees. */
    private static Dialogue rewrites(ChunkMaker make) {
        GameFolder files = new GameFolder()
                .add(make.small(0, 0), make.inSectors(1, 0, 2), make.small(2, 0), make.small(3, 0))
                .add(make.small(4, 0), make.inSectors(5, 20, 2), make.small(-1, -1), make.small(-2, -1))
                .delete(new ChunkPos(3, 0));
        return Dialogue.in(files)
                .write(make.small(0, 0))
                .flush()
                .write(make.small(0, 0), make.small(6, 0), make.inSectors(2, 0, 3), make.small(7, 9))
                .write(make.small(1, 0), make.small(8, 0), make.small(-1, -1))
                .flush()
                .delete(4, 0)
                .flush()
                .delete(6, 0)
                .write(make.small(9, 30), make.small(0, 0), make.small(0, 0))
                .flush()
                .write(make.inSectors(5, 20, 2), make.inSectors(-2, -1, 2))
                .reopen()
                .write(make.small(2, 0))
                .flush()
                .delete(2, 0)
                .reopen()
                .write(make.small(0, 0));
    }

    private static Dialogue newFiles(ChunkMaker make) {
        return Dialogue.in(new GameFolder().size("r.1.0.mca", 0))
                .write(make.small(0, 0))
                .flush()
                .write(make.small(1, 0), make.small(32, 0), make.small(-1, 5))
                .flush()
                .read(64, 0)
                .flush()
                .write(make.small(64, 0))
                .flush()
                .delete(-1, 5)
                .flush()
                .write(make.small(-1, 5), make.small(0, -40));
    }

    private static Dialogue sidecars(ChunkMaker make) {
        return Dialogue.in(new GameFolder().add(make.small(0, 0), make.small(1, 0)))
                .write(make.inSectors(0, 0, 256))
                .flush()
                .write(make.inSectors(0, 0, 256))
                .flush()
                .write(make.small(0, 0))
                .flush()
                .write(make.inSectors(2, 0, 256))
                .flush()
                .delete(2, 0);
    }

    /** Some stores compact a file, or cut off its end, only once most of it is free. */
    private static Dialogue trim(ChunkMaker make) {
        return Dialogue.in(new GameFolder()
                        .add(make.inSectors(0, 0, 40), make.small(1, 0), make.inSectors(2, 0, 40))
                        .add(make.inSectors(3, 0, 2), make.inSectors(4, 0, 40)))
                .write(make.small(0, 0), make.small(4, 0))
                .delete(2, 0)
                .flush()
                .reopen()
                .write(make.small(5, 0));
    }

    /** A file that leaves a cache must be synced all the same. The game keeps 256 open. */
    private static Dialogue manyRegions(ChunkMaker make) {
        Dialogue dialogue = Dialogue.inEmptyFolder();
        for (int region = 0; region < 260; region++) {
            dialogue.write(make.withNoise(new ChunkPos(region % 20 * 32, region / 20 * 32), 16));
        }
        return dialogue.write(make.small(0, 0)).flush();
    }
}
