package chunklab.cli.findings;

import chunklab.grid.ChunkPos;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import chunklab.reports.text.Shell;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.survey.Discrepancy;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The words for what does not add up in a world. */
public final class DiscrepancyWording {
    private DiscrepancyWording() {}

    public static Survey.Warning rowOf(Discrepancy found, WorldFolder names) {
        Discrepancy.Kind kind =
                found.kind() == Discrepancy.Kind.GONE_BY_ESTIMATE ? Discrepancy.Kind.GONE : found.kind();
        return new Survey.Warning(
                names.nameOf(found.file()),
                DamageWording.codeOf(kind),
                found.chunks(),
                found.examples().stream()
                        .map(chunk -> new Survey.Place(chunk.x(), chunk.z()))
                        .toList(),
                problemOf(found, found.other().map(names::nameOf).orElse("")),
                nextFor(found.kind()));
    }

    /** For a terminal. */
    public static List<String> lines(List<Survey.Warning> warnings) {
        return ByCode.lines(
                "Warning",
                warnings.stream()
                        .map(one -> new ByCode.Line(one.code(), one.file() + ": " + one.problem(), one.next()))
                        .toList());
    }

    /** Ready to paste, or empty. {@code --unlisted} undoes pruning, so it is given only the file that needs it. */
    public static String commandFor(Discrepancy found, Path given) {
        return switch (found.kind()) {
            case TWO_FOLDERS -> "";
            case UNLISTED_TERRAIN, LOST_LOCATIONS ->
                Shell.chunklab(List.of(
                        "repair", found.file().toAbsolutePath().normalize().toString(), "--unlisted"));
            case GONE, GONE_BY_ESTIMATE, EMPTIED, WITHOUT_TERRAIN, POINTS_IN_WRONG_SLOT, WRONG_STORE ->
                NextStep.FROM_BACKUP.commandFor(given);
        };
    }

    private static String problemOf(Discrepancy found, String other) {
        String chunks = Numbers.count(found.chunks(), "chunk");
        String which = found.examples().stream().map(ChunkPos::toString).collect(Collectors.joining(", "))
                + (found.examples().size() < found.chunks() ? " and more" : "");
        return switch (found.kind()) {
            case TWO_FOLDERS ->
                "this and " + other + " are two " + dimensionsOf(found) + ", of which a server uses only one";
            case GONE -> "a repair could not bring back " + chunks + ": " + which;
            case GONE_BY_ESTIMATE ->
                "a repair could not bring back about " + chunks
                        + ", going by sectors that are unaccounted for and by holes in the terrain";
            case EMPTIED ->
                "it is empty, though finished chunks of other files border on " + chunks + " of it: " + which;
            case UNLISTED_TERRAIN -> "the header does not list " + chunks + " whose records are whole: " + which;
            case LOST_LOCATIONS ->
                "it seems to have lost the locations of " + chunks + " whose records are whole: " + which;
            case WITHOUT_TERRAIN -> "it holds " + chunks + " for which " + other + " has no terrain: " + which;
            case POINTS_IN_WRONG_SLOT ->
                "the points of interest of another chunk are in the slot of " + chunks + ": " + which;
            case WRONG_STORE -> "it holds another store's records for " + chunks + ": " + which;
        };
    }

    private static String dimensionsOf(Discrepancy found) {
        String id = StoreFolder.at(found.file()).dimension();
        return id.equals("minecraft:overworld") ? "overworlds" : "copies of " + id;
    }

    private static String nextFor(Discrepancy.Kind kind) {
        return switch (kind) {
            case TWO_FOLDERS ->
                "From 26.1 a server uses the one under dimensions, and Bukkit's servers before that the one in a world"
                        + " of its own. Stop the server, and move away the one that you do not want.";
            case GONE, GONE_BY_ESTIMATE, EMPTIED ->
                "Run repair --from BACKUP before the game makes them afresh. Only if there is no backup, repair --drop"
                        + " accepts the loss.";
            case UNLISTED_TERRAIN ->
                "Unless you have pruned them, run repair --unlisted before the game's next saves overwrite them.";
            case LOST_LOCATIONS ->
                "Unless the last entities there have died or left, run repair --unlisted with this file as its path,"
                        + " before the game's next saves overwrite them.";
            case WITHOUT_TERRAIN ->
                "They would turn up in the terrain that is generated there. repair --from BACKUP brings back a terrain"
                        + " file that is missing or empty; add --chunks for chunks that were pruned from one. If the"
                        + " terrain is meant to be gone, repair --drop removes what is left of it.";
            case POINTS_IN_WRONG_SLOT, WRONG_STORE ->
                "Stop the server and run repair --from BACKUP, which gives those slots their own records.";
        };
    }
}
