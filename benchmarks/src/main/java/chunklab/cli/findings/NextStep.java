package chunklab.cli.findings;

import chunklab.reports.text.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What to do about a finding: a sentence, and the command that it asks for. {@code --drop} is always the last advice. */
public enum NextStep {
    FROM_BACKUP(
            "Stop the server and run repair --from BACKUP. Without a backup, repair looks in the file for an older"
                    + " version. Only if neither helps, --drop lets the game make it afresh.",
            "repair --from BACKUP"),
    REBUILD_HEADER(
            "Stop the server and run repair --from BACKUP. The records are probably still in the file, so leave out"
                    + " --from if you have no backup.",
            "repair --from BACKUP"),
    SORT_SLOTS(
            "This record is whole. Stop the server and run repair --from BACKUP, which puts each record in its own slot."
                    + " Leave out --from if you have no backup.",
            "repair --from BACKUP"),
    FILL_ZEROED(
            "Check the disk, then stop the server and run repair --from BACKUP. Only if there is no backup, --drop lets"
                    + " the game make the region afresh.",
            "repair --from BACKUP"),
    ADD_STATUS(
            "The game generates new terrain over it, so stop the server and run repair --from BACKUP. If a converter or"
                    + " a client wrote it, its blocks may be whole, and an NBT editor can give it a Status.",
            "repair --from BACKUP"),
    CONVERT_AGAIN(
            "If a converter or an editor wrote it, do that again with a mended one. Otherwise run repair --from BACKUP.",
            "repair --from BACKUP"),
    COPY_SIDECARS(
            "If this world is a copy, copy its .mcc files too. Otherwise run repair --from BACKUP.",
            "repair --from BACKUP"),
    RENAME(
            "If the file was renamed by mistake, give it back its name. If it was copied over this region's own file,"
                    + " repair --from BACKUP brings that back.",
            "repair --from BACKUP"),
    REPAIR("The data is whole. Stop the server and run repair, which needs no backup for this.", "repair"),
    UNDO_TRANSFER(
            "Copy the world again in binary mode, if you can. Otherwise run repair, which undoes the change wherever a checksum shows how.",
            "repair"),
    SET_LENGTH("Nothing is needed: the game loads it. repair puts the length right.", "repair"),
    REWRITE(
            "Nothing is needed: the game loads it. optimize --recreate --all makes it regular.",
            "optimize --recreate --all"),
    WAIT_FOR_SAVE(
            "Nothing is needed: the game loads it where it lies, and writes its position with the next save.", ""),
    RUN_NEWER_GAME(
            "Its data is whole, and the newer game loads it: run that. To stay with this one, roll the chunk back with"
                    + " repair --chunks X,Z --dimension D --from BACKUP.",
            ""),
    KEEP_THE_MOD("Keep the mod that wrote it, or have that mod save it with deflate. repair leaves it alone.", ""),
    LOOK_THERE("The game may load it, so repair leaves it alone. Look there for what has piled up.", ""),
    CHECK_ACCESS("Check the file's permissions and the disk, and try again.", ""),
    FROM_OLD_COPY("Stop the server and run repair, which restores it from the sound _old copy beside it.", "repair"),
    FILE_FROM_BACKUP(
            "No sound copy lies beside it. Stop the server and run repair --from BACKUP.", "repair --from BACKUP");

    private final String sentence;
    private final String command;

    NextStep(String sentence, String command) {
        this.sentence = sentence;
        this.command = command;
    }

    public String sentence() {
        return sentence;
    }

    /** Ready to paste in any folder, once BACKUP is filled in. Empty if no command mends it. */
    public String commandFor(Path given) {
        if (command.isEmpty()) {
            return "";
        }
        List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
        words.add(1, given.toAbsolutePath().normalize().toString());
        return Shell.chunklab(words);
    }
}
