package chunklab.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReleasedApiTest {
    private static final Path ROOT = Path.of(System.getProperty("chunklab.root"));

    @TempDir
    Path folder;

    private static Set<String> apiOfModule(String module) throws Exception {
        return PublicApi.of(ROOT.resolve(module).resolve("target/classes"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"impl", "worlds"})
    void theLibraryKeepsAllThatAReleasePromised(String module) throws Exception {
        Set<String> now = apiOfModule(module);
        try (Stream<Path> releases = Files.list(ROOT.resolve(module).resolve("api"))) {
            assertThat(releases).isNotEmpty().allSatisfy(release -> {
                List<String> released = Files.readAllLines(release);
                assertThat(released).isNotEmpty();
                assertThat(String.join("\n", PublicApi.breaks(released, now)))
                        .as("what breaks programs written against %s", release.getFileName())
                        .isEmpty();
            });
        }
    }

    @Test
    void everyPromisedTypeIsInTheManualOrComesOutOfOneThatIs() throws Exception {
        Map<String, String> factsByType = Stream.concat(apiOfModule("impl").stream(), apiOfModule("worlds").stream())
                .collect(Collectors.groupingBy(line -> line.replaceFirst("[$:].*", ""), Collectors.joining("\n")));
        StringBuilder shown = new StringBuilder();
        for (String page : List.of("library.md", "worlds.md", "repair.md", "schedulers.md", "extending.md")) {
            shown.append(Files.readString(ROOT.resolve("docs").resolve(page)));
        }
        Set<String> accidental = new TreeSet<>(factsByType.keySet());
        for (int before = -1; before != accidental.size(); ) {
            before = accidental.size();
            Set<String> words = new HashSet<>(List.of(shown.toString().split("\\W+", -1)));
            for (String type : List.copyOf(accidental)) {
                if (words.contains(type.replaceFirst(".*\\.", ""))) {
                    accidental.remove(type);
                    shown.append('\n').append(factsByType.get(type));
                }
            }
        }
        assertThat(accidental)
                .as("types to show in the manual, or to mark @Internal")
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class A {}                            | class B {}                                    | A: public static class
            class A {}                            | final class A {}                              | can be extended
            class A {}                            | abstract class A {}                           | can be instantiated
            class A {}                            | class A { public A(int a) {} }                | new()
            class A<T> {}                         | class A<T extends Number> {}                  | class<T>
            class A implements Cloneable {}       | class A {}                                    | is a Cloneable
            class A { protected void a() {} }     | class A {}                                    | void a()
            class A { public void a() {} }        | class A { protected void a() {} }             | public void a()
            class A { public void a() {} }        | class A { public final void a() {} }          | may override a()
            class A { public void a() {} }        | class A { public static void a() {} }         | public void a()
            class A { public int a; }             | class A { public final int a = 0; }           | can be assigned
            interface A { void a(); }             | interface A { void a() throws Exception; }    | void a()
            interface A { void a(int... a); }     | interface A { void a(int[] a); }              | int...
            interface A { Class<Long> a(); }      | interface A { Class<Byte> a(); }              | Class<Long>
            interface A { int A = 1; }            | interface A { int A = 2; }                    | A = 1
            interface A {}                        | interface A { void a(); }                     | must implement a()
            interface A {}                        | interface A extends Runnable {}               | must implement run()
            interface A { default void a() {} }   | interface A { void a(); }                     | must implement a()
            interface A {}                        | sealed interface A {} enum B implements A {}  | can be extended
            enum A { B, C }                       | enum A { B }                                  | A C
            record A(int a) {}                    | record A(int a, int b) {}                     | new(int)
            """)
    void eachKindOfBreakIsNoticed(String released, String now, String lost) throws Exception {
        assertThat(PublicApi.breaks(apiOf(released), apiOf(now))).anyMatch(line -> line.contains(lost));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            final class A { void a() {} }         | class A { public int b; } public interface B { void b(); }
            class A { protected void a() {} }     | class A { public void a() throws IllegalStateException {} }
            class A { public void a() {} }        | class A extends B {} static class B { public void a() {} }
            interface A { void a(); }             | interface A { default void a() {} default void b() {} }
            enum A { B }                          | enum A { B, C }
            """)
    void additionsPass(String released, String now) throws Exception {
        assertThat(PublicApi.breaks(apiOf(released), apiOf(now))).isEmpty();
    }

    @Test
    void whatIsInternalIsNotListed() throws Exception {
        assertThat(apiOf("final class A { @chunklab.Internal public int b; @chunklab.Internal public interface C {} }"))
                .isEqualTo(apiOf("final class A {}"));
    }

    private Set<String> apiOf(String type) throws Exception {
        Path classes = Files.createTempDirectory(folder, "version");
        Path source = Files.writeString(
                classes.resolve("Library.java"), "public class Library { public static " + type + " }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                ROOT.resolve("impl/target/classes").toString(),
                                source.toString()))
                .isZero();
        return PublicApi.of(classes);
    }
}
