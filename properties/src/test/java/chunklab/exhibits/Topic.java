package chunklab.exhibits;

import chunklab.reports.crash.CrashSections;
import chunklab.reports.invariants.Chapter;
import chunklab.reports.invariants.Invariant;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.Exhibit;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The subjects of {@code docs/how-it-works.md}, in its order, each with the tests that belong to it. */
public enum Topic {
    TICKETS(
            "Tickets and levels",
            "A ticket asks for a chunk at a level; lower is more loaded. Each ring of chunks around it is one level"
                    + " higher, and a chunk's level is the ceiling on how far it may be generated."
                    + " Each chunk that a ticket reaches has a holder, which is the record of that position.",
            TicketExhibit::make,
            "ticket."),
    PYRAMIDS(
            "Pyramids and claims",
            "A chunk is made in steps, and its status is the last step done. Steps need their neighbours, so a task first"
                    + " claims the holders of a whole square, and then sweeps it one status at a time.\n"
                    + PyramidExhibit.sum(),
            PyramidExhibit::make,
            "pyramid.",
            "generation."),
    WRITE_RADII(
            "Write radii",
            "A step may change blocks only within its write radius, and read only what its neighbours are sure to have"
                    + " finished.\nFEATURES is hard to run in parallel because its radius is 1: a tree may lean over the edge, so"
                    + " the step writes to a square of 3 by 3 chunks. Two such squares overlap unless their centres are 3 or more"
                    + " apart, and steps whose squares overlap must take turns. The game runs them all on one lane, however"
                    + " many cores there are. TERRAIN writes only to its own chunk, so it can use them all.",
            WriteRadiusExhibit::make,
            "generation.WorldGenRegion",
            "generation.WriteRadius",
            "pyramid.LostWrite",
            "sample."),
    LANES(
            "Lanes and dispatch",
            "A lane runs one task at a time on threads that it borrows from a pool. A dispatcher feeds it the chunk with"
                    + " the lowest level first. The area scheduler needs no lane: it keeps apart only steps that overlap.",
            LaneExhibit::make,
            "exec.",
            "byo.",
            "sim.Virtual",
            "sim.Queue",
            "idle.",
            "generation.Scheduler",
            "generation.RacesTest#aLane",
            "generation.PipelineProperties#conflicting",
            "generation.PipelineProperties#nearer",
            "generation.PipelineProperties#theLane",
            "generation.PipelineProperties#underTheArea"),
    SAVING(
            "Saving and unloading",
            "A changed chunk is copied on the server thread and written in the background. It leaves memory only when no"
                    + " ticket reaches it and its last change is written.",
            SavingExhibit::make,
            "level.",
            "chunk.",
            "nbt.",
            "store.SavedData"),
    COALESCING(
            "Coalescing",
            "Stores wait in line for the disk, one for each chunk. A newer store takes the place of an older one, so many"
                    + " become one write. A commit takes one or more from the line to the disk. A1 is the first version of chunk A.",
            CoalescingExhibit::make,
            "store.IoWorker",
            "store.Coalescing"),
    SECTORS(
            "Sectors",
            "A region file is a row of sectors, of 4,096 bytes each. The first two are the header, which says where each"
                    + " chunk is. A chunk of about 1 MiB or more goes into a file of its own, called a sidecar.",
            SectorExhibit::make,
            "region."),
    WRITE_ORDER(
            "The order of writes",
            "A killed process keeps every write that it made. A power cut keeps what was synced, and any part of the rest."
                    + " The order of the calls decides whether a chunk is then always its old or its new version."
                    + "\n" + CrashSections.WRITE_MODES
                    + "\nThe game's two modes can lose chunks: a cross in their table is a finding, and not a failed check.",
            WriteOrderExhibit::make,
            "crash.",
            "sim.",
            "disk.",
            "byo.BringYourOwnStore"),
    DAMAGE(
            "Damage and whole worlds",
            "A chunk that cannot be read is an error that names its cause. It is never taken for an absent one, and harms"
                    + " no other. The tools that survey or rewrite a whole world rest on that.",
            DamageExhibit::make,
            "store.",
            "worlds.",
            "sharing.",
            "region.Damaged"),
    /** Takes every test that no other topic does. */
    PROJECT("The project itself", "The conformance kit, the released API, the manual and this page.", () -> null);

    private final String title;
    private final String introduction;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final Callable<@Nullable Exhibit> exhibit;

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<String> prefixes;

    Topic(String title, String introduction, Callable<@Nullable Exhibit> exhibit, String... prefixes) {
        this.title = title;
        this.introduction = introduction;
        this.exhibit = exhibit;
        this.prefixes = List.of(prefixes);
    }

    /** The topic with the longest prefix of a name such as {@code chunklab.exec.LaneProperties#aLaneNever...}. */
    public static Topic of(String test) {
        Topic best = PROJECT;
        int longest = 0;
        for (Topic topic : values()) {
            for (String prefix : topic.prefixes) {
                if (test.startsWith("chunklab." + prefix) && prefix.length() > longest) {
                    best = topic;
                    longest = prefix.length();
                }
            }
        }
        return best;
    }

    public String title() {
        return title;
    }

    public Chapter chapter(List<Invariant> invariants, List<CrashVerdict> crashes) {
        return chapter(exhibit, invariants, this == WRITE_ORDER ? crashes : List.of());
    }

    /** The page matters most when the library is broken, so a drawing that fails must not take it along. */
    Chapter chapter(Callable<@Nullable Exhibit> drawing, List<Invariant> invariants, List<CrashVerdict> crashes) {
        try {
            return new Chapter(title, introduction.lines().toList(), drawing.call(), invariants, crashes);
        } catch (Throwable broken) {
            return new Chapter(
                    title,
                    (introduction + "\nThe drawing could not be made: " + broken)
                            .lines()
                            .toList(),
                    null,
                    invariants,
                    crashes);
        }
    }
}
