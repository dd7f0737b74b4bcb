package chunklab.cli;

import static chunklab.cli.SmallWorlds.change;
import static chunklab.cli.SmallWorlds.region;
import static chunklab.cli.SmallWorlds.terrain;
import static chunklab.cli.SmallWorlds.world;
import static chunklab.cli.SmallWorlds.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Does what {@code inspect} says, and expects the world to be whole afterwards. */
class InspectAdviceTest {
    private static final Pattern MEND_IT = Pattern.compile(
            "data-column=\"(?:Mend it|If that is a loss)\">java -jar \\S+ (\\w+) .*?(( --\\w+| BACKUP)*)</td>");
    private static final int SECTOR = 4096;

    @TempDir
    Path top;

    private Path world;
    private Path terrain;
    private Path entities;

    @BeforeEach
    void writeAWorldAndItsBackup() throws IOException {
        for (String copy : List.of("backup", "world")) {
            world = top.resolve(copy);
            terrain = world(world, "region");
            entities = region(world.resolve("entities"), InspectAdviceTest::withACow);
            Files.copy(world.resolve("level.dat"), world.resolve("level.dat_old"));
            write(world.resolve("data/raids.dat"), Files.readAllBytes(world.resolve("level.dat")));
        }
    }

    private static CompoundTag withACow(int x) {
        return SmallWorlds.entities(x)
                .put("Entities", ListTag.of(List.of(new CompoundTag().putString("id", "minecraft:cow"))));
    }

    private void replaceTerrain(CompoundTag second) throws IOException {
        Files.delete(terrain);
        region(terrain.getParent(), x -> x == 1 ? second : terrain(x));
    }

    private void spoil(String label) throws IOException {
        switch (label) {
            case "wiped-header" -> change(terrain, bytes -> bytes.put(new byte[2 * SECTOR]));
            case "zeroed" -> Files.write(terrain, new byte[5 * SECTOR]);
            case "bad-entry" -> change(terrain, bytes -> bytes.putInt(4, 0x101));
            case "wrong-slot" -> replaceTerrain(terrain(2));
            case "garbled" -> SmallWorlds.garble(terrain, 1);
            case "no-status" -> replaceTerrain(terrain(1).remove("Status"));
            case "newer-than-world" -> replaceTerrain(terrain(1).putInt("DataVersion", 4903));
            case "renamed-region" -> {
                Files.delete(terrain);
                region(terrain.getParent(), x -> terrain(32 + x));
            }
            case "text-transfer" -> {
                change(terrain, bytes -> bytes.put(SECTOR + 3, (byte) '\n'));
                Files.writeString(terrain, Files.readString(terrain, ISO_8859_1).replace("\n", "\r\n"), ISO_8859_1);
            }
            case "wrong-length" -> change(terrain, bytes -> bytes.putInt(3 * SECTOR, -1));
            case "short-length" -> change(terrain, bytes -> bytes.putInt(3 * SECTOR, bytes.getInt(3 * SECTOR) - 1));
            case "cut-checksum" -> change(terrain, bytes -> bytes.putInt(3 * SECTOR, bytes.getInt(3 * SECTOR) - 3));
            case "missing" -> Files.delete(world.resolve("level.dat"));
            case "empty" -> write(world.resolve("data/raids.dat"), new byte[0]);
            case "unlisted-terrain" -> change(terrain, bytes -> bytes.putInt(4, 0));
            case "lost-locations" -> change(entities, bytes -> bytes.put(new byte[SECTOR]));
            case "without-terrain" -> Files.delete(terrain);
            case "gone" -> {
                change(terrain, bytes -> bytes.put(new byte[3 * SECTOR]));
                Cli.run("repair", world).exits(1);
            }
            default -> throw new IllegalArgumentException(label);
        }
    }

    /** The command is taken from the page, except one that is the operator's choice and only in its sentence. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "wiped-header|",
                "zeroed|",
                "bad-entry|",
                "wrong-slot|",
                "garbled|",
                "no-status|",
                "renamed-region|",
                "text-transfer|",
                "wrong-length|",
                "short-length|",
                "cut-checksum|",
                "missing|",
                "empty|",
                "newer-than-world|repair --chunks X,Z --dimension D --from BACKUP",
                "unlisted-terrain|",
                "lost-locations|",
                "without-terrain|",
                "gone|"
            })
    void theNextStepThatInspectGivesMakesTheWorldWhole(String label, String inItsSentence) throws IOException {
        spoil(label);
        String out =
                Cli.run("inspect", world, "--strict", "--out", top).exits(1).out();
        String command = inItsSentence;
        if (command == null) {
            Matcher mendIt = MEND_IT.matcher(Files.readString(top.resolve("index.html")));
            assertThat(mendIt.find()).isTrue();
            command = mendIt.group(1) + mendIt.group(2);
        }
        assertThat(out.lines().filter(line -> line.matches("Next \\[[^]]*" + label + ".*")))
                .singleElement()
                .asString()
                .contains(command);
        Stream<Object> words = Stream.of(command.split(" ", -1)).map(word -> switch (word) {
            case "BACKUP" -> top.resolve("backup");
            case "X,Z" -> "1,0";
            case "D" -> "overworld";
            default -> word;
        });
        Cli.run(Stream.concat(words, Stream.of(label.equals("lost-locations") ? entities : world))
                        .toArray())
                .exits(0);
        assertThat(Cli.run("inspect", world, "--strict", "--json")
                        .exits(0)
                        .json()
                        .get("chunks")
                        .asInt())
                .isEqualTo(6);
    }
}
