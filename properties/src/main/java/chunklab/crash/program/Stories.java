package chunklab.crash.program;

import static chunklab.crash.PlainReader.SECTOR;
import static java.util.Objects.requireNonNull;

import chunklab.crash.recording.Change;
import chunklab.crash.recording.Playback;
import chunklab.grid.ChunkPos;
import chunklab.reports.records.CrashVerdict.Frame;
import chunklab.reports.records.CrashedProgram.Loss;
import chunklab.reports.text.Numbers;
import chunklab.sim.DiskView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells a witness's crash as the calls that it turns on, each with a drawing of the chunk's entry and sectors. */
final class Stories {
    /** The words are empty until the view has its place in a story. */
    private record Scene(String caption, String risk, DiskView visible, DiskView durable) {
        Scene(Playback playback) {
            this("", "", playback.disk().visible(), playback.disk().durable());
        }

        Scene captioned(String text, String danger) {
            return new Scene(text, danger, visible, durable);
        }
    }

    private final Region region;
    private final ChunkPicture picture;
    private final CallRisks risks;
    private final Witness witness;
    private final ChunkPos chunk;

    private Stories(Region region, Ledger ledger, Witness witness) {
        this.region = region;
        this.picture = new ChunkPicture(region, ledger, witness.slot());
        this.risks = new CallRisks(picture, witness);
        this.witness = witness;
        this.chunk = region.chunkAt(witness.slot());
    }

    /** Plays the region once more, as far as the last of the crashes. */
    static Map<Witness, Loss> of(Region region, Ledger ledger, Collection<Witness> witnesses) throws IOException {
        Map<Witness, Loss> losses = new HashMap<>();
        if (witnesses.isEmpty()) {
            return losses;
        }
        List<Change> wanted =
                witnesses.stream().flatMap(witness -> witness.calls().stream()).toList();
        int last = witnesses.stream().mapToInt(Witness::moment).max().orElseThrow();
        Map<Change, Scene> before = new HashMap<>();
        Map<Change, Scene> after = new HashMap<>();
        Playback playback = region.history.play();
        for (Change change : region.history.changes()) {
            if (change.origin().number() <= last) {
                Scene earlier = new Scene(playback);
                playback.apply(change);
                if (wanted.contains(change)) {
                    before.put(change, earlier);
                    after.put(change, new Scene(playback));
                }
            }
        }
        witnesses.forEach(witness -> losses.put(witness, new Stories(region, ledger, witness).tell(before, after)));
        return losses;
    }

    private Loss tell(Map<Change, Scene> before, Map<Change, Scene> after) {
        List<Change> calls = witness.calls();
        Scene opening = requireNonNull(before.get(calls.get(0)));
        List<Scene> scenes = new ArrayList<>();
        scenes.add(opening.captioned(
                "Chunk " + chunk + " " + picture.stateIn(opening.visible) + ".",
                risks.before(calls.get(0), opening.visible)));
        for (Change call : calls) {
            Scene scene = requireNonNull(after.get(call));
            scenes.add(scene.captioned(describe(call, scene.visible) + fateOf(call), risks.after(call, scene.visible)));
        }
        DiskView left = witness.cut() == null
                ? scenes.get(scenes.size() - 1).visible
                : witness.cut().otherwiseAsAt(witness.moment());
        scenes.add(new Scene(
                crash() + " Chunk " + chunk + " " + picture.stateIn(left) + ". Verdict: "
                        + witness.kind().outcome() + ".",
                witness.kind().outcome().meaning(),
                left,
                witness.cut() == null ? scenes.get(scenes.size() - 1).durable : left));

        List<Integer> sectors = scenes.stream()
                .flatMap(scene -> Stream.of(scene.visible, scene.durable))
                .map(view -> region.reader.entry(view, chunk) >>> 8)
                .filter(sector -> sector >= 2)
                .distinct()
                .sorted()
                .toList();
        return new Loss(
                witness.kind().trigger(),
                witness.kind().outcome().toString(),
                region.shownAs.toString(),
                chunk.x(),
                chunk.z(),
                witness.kind().cause().label,
                witness.kind().cause().why,
                witness.kind().cause().remedy,
                1,
                sectors,
                scenes.stream()
                        .map(scene -> new Frame(
                                scene.caption,
                                scene.risk,
                                picture.draw(scene.visible, sectors),
                                picture.draw(scene.durable, sectors)))
                        .toList());
    }

    private String crash() {
        if (witness.cut() != null) {
            return witness.kind().cause().followsAFlush()
                    ? "The program says that it has flushed, and then the power fails."
                    : "The power fails.";
        }
        Change mend = witness.mendedBy();
        return mend == null
                ? "The program never mends this, so it needs no crash."
                : "The process is killed before " + callOf(mend) + ", which would have mended it.";
    }

    private String fateOf(Change call) {
        if (witness.cut() == null) {
            return ".";
        }
        boolean landed = witness.landed().contains(call);
        return landed && witness.missed().contains(call)
                ? ". Only part of this reaches the disk."
                : landed ? ". This reaches the disk." : ". This does not reach the disk.";
    }

    static String callOf(Change change) {
        return "call " + Numbers.count(change.origin().number()) + " ("
                + change.origin().call() + ")";
    }

    private String describe(Change change, DiskView after) {
        String file = change.origin().path();
        String what;
        if (change instanceof Change.Write write) {
            int entry = region.reader.entry(after, chunk);
            what = "writes " + Numbers.count(write.length(), "byte") + " to " + file + " at "
                    + Numbers.count(write.position())
                    + (LossCause.setsEntry(write)
                            ? entry == 0
                                    ? ", in the header: the chunk's entry is empty"
                                    : ", in the header: the chunk's entry names sector " + (entry >>> 8)
                            : file.contains(".mcc") ? "" : ", in " + sectorsOf(write));
        } else if (change instanceof Change.Resize resize) {
            what = resize.size() == 0
                    ? "cuts " + file + " to nothing"
                    : "sets the size of " + file + " to " + Numbers.count(resize.size(), "byte");
        } else {
            Change.Name name = (Change.Name) change;
            what = name.target() == null
                    ? "takes away the name " + name.name()
                    : file.equals(name.name()) ? "creates " + file : "makes " + file + " the new " + name.name();
        }
        return "C" + callOf(change).substring(1) + " " + what;
    }

    private static String sectorsOf(Change.Write write) {
        long first = write.position() / SECTOR;
        long last = (write.end() - 1) / SECTOR;
        return first == last ? "sector " + first : "sectors " + first + " to " + last;
    }
}
