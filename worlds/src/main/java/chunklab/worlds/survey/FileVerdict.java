package chunklab.worlds.survey;

import chunklab.disk.Disk;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Fault;
import chunklab.region.Payload;
import chunklab.store.LevelDat;
import chunklab.worlds.find.Seed;
import chunklab.worlds.survey.DamagedFile.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Whether the game can use a file of gzipped NBT. Mods may keep anything in {@code data}, so there a file that is not
 * the game's own is damaged only if it is empty or zeros, or if it begins as gzipped NBT and does not go on so.
 *
 * @param judged false for a mod's own format, and for a file past the limits
 */
record FileVerdict(boolean judged, Optional<FileFault> fault) {
    static final int LARGEST_BYTES = 64 << 20;

    private static final FileVerdict SOUND = new FileVerdict(true, Optional.empty());
    private static final FileVerdict NOT_JUDGED = new FileVerdict(false, Optional.empty());
    private static final int MOST_READS = 4;

    /** Shorter than any gzip stream. A mod may keep a counter of zero in so few bytes. */
    private static final int LONGEST_NUMBER_BYTES = 16;

    /** From 26.1 they are in {@code data/minecraft} instead. */
    private static final Pattern THE_GAMES_OWN = Pattern.compile(
            "(map_\\d+|raids(_nether|_end)?|scoreboard|idcounts|random_sequences|chunks|command_storage_.+)\\.dat(_old)?");

    private static final NbtScan NO_FIELDS = NbtScan.of();

    /** A running server writes some of these files in place, so a fault stands once two reads give the same bytes. */
    static FileVerdict on(Path file, Role role) {
        try {
            if (!Files.isRegularFile(file)) {
                return of(Files.notExists(file) ? FileFault.MISSING : FileFault.UNREADABLE);
            } else if (Files.size(file) > LARGEST_BYTES) {
                return NOT_JUDGED;
            }
            byte[] bytes = Disk.real().readAll(file, LARGEST_BYTES);
            for (int reads = 1; ; reads++) {
                FileVerdict verdict = on(bytes, role, role != Role.SAVED_DATA || isTheGamesOwn(file));
                byte[] again = verdict.fault.isEmpty() ? bytes : Disk.real().readAll(file, LARGEST_BYTES);
                if (reads == MOST_READS || Arrays.equals(again, bytes)) {
                    return verdict;
                }
                bytes = again;
            }
        } catch (IOException refused) {
            return of(FileFault.UNREADABLE);
        }
    }

    private static boolean isTheGamesOwn(Path file) {
        return THE_GAMES_OWN.matcher(String.valueOf(file.getFileName())).matches()
                || file.toString().replace('\\', '/').contains("/data/minecraft/");
    }

    private static FileVerdict on(byte[] bytes, Role role, boolean mustBeNbt) {
        if (bytes.length == 0) {
            return of(FileFault.EMPTY);
        } else if ((mustBeNbt || bytes.length > LONGEST_NUMBER_BYTES) && isZeros(bytes)) {
            return of(FileFault.ZEROED);
        } else if (!Compression.ofStream(bytes, 0).equals(Optional.of(Compression.GZIP))) {
            // The game reads saved data that is not compressed, and once wrote idcounts.dat so.
            if (role == Role.SAVED_DATA
                    && onStream(Compression.NONE, bytes, role, true).equals(SOUND)) {
                return SOUND;
            }
            return mustBeNbt ? of(FileFault.GARBLED) : NOT_JUDGED;
        }
        FileVerdict verdict = onStream(Compression.GZIP, bytes, role, mustBeNbt);
        // The game does not check the checksum, so a file that has been changed may still seem to load.
        boolean sentAsText = verdict.judged
                && TextTransfer.undoGzip(bytes)
                        .filter(undone -> onStream(Compression.GZIP, undone, role, mustBeNbt)
                                .equals(SOUND))
                        .isPresent();
        return sentAsText ? of(FileFault.TEXT_TRANSFER) : verdict;
    }

    private static FileVerdict onStream(Compression compression, byte[] stream, Role role, boolean mustBeNbt) {
        try {
            return new Payload(compression, stream)
                    .parse(
                            DeflateEngine.LIBDEFLATE,
                            (nbt, length) ->
                                    mustBeNbt || beginsAsNbt(nbt, length) ? onNbt(nbt, length, role) : NOT_JUDGED);
        } catch (IOException thrown) {
            return switch (Fault.of(thrown)) {
                case TOO_LARGE -> NOT_JUDGED;
                case BAD_NBT, BAD_STRING -> of(FileFault.BAD_NBT);
                default -> of(FileFault.GARBLED);
            };
        }
    }

    private static FileVerdict onNbt(byte[] nbt, int length, Role role) throws IOException {
        boolean holdsSeed = role == Role.LEVEL || role == Role.GENERATOR;
        CompoundTag root = (holdsSeed ? Seed.FIELDS : NO_FIELDS).read(nbt, length);
        if (role == Role.GENERATOR) {
            return Seed.inSettings(root).isPresent() ? SOUND : of(FileFault.NO_SEED);
        } else if (role == Role.LEVEL) {
            return root.getCompound("Data")
                    .map(data -> Seed.isMissingFrom(new LevelDat(data)) ? of(FileFault.NO_SEED) : SOUND)
                    .orElse(of(FileFault.BAD_NBT));
        }
        return SOUND;
    }

    private static boolean beginsAsNbt(byte[] bytes, int length) {
        return length >= 3 && bytes[0] == 10 && bytes[1] == 0 && bytes[2] == 0;
    }

    private static boolean isZeros(byte[] bytes) {
        return bytes[0] == 0 && Arrays.equals(bytes, 0, bytes.length - 1, bytes, 1, bytes.length);
    }

    private static FileVerdict of(FileFault fault) {
        return new FileVerdict(true, Optional.of(fault));
    }
}
