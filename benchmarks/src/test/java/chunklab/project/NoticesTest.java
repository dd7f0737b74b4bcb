package chunklab.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.NodeList;

class NoticesTest {
    private static final Path ROOT = Path.of(System.getProperty("chunklab.root"));
    private static final Path NOTICE = ROOT.resolve("benchmarks/src/main/resources/META-INF/NOTICE");
    private static final String BUNDLED = "/project/dependencies/dependency[groupId != 'chunklab'"
            + " and not(scope = 'test' or scope = 'provided' or optional = 'true')]/artifactId";

    @ParameterizedTest
    @ValueSource(strings = {".", "impl", "worlds", "reports", "properties", "benchmarks"})
    void theNoticeOfTheJarsNamesEachLibraryThatAModuleBrings(String module) throws Exception {
        NodeList libraries = (NodeList) XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        BUNDLED,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(ROOT.resolve(module).resolve("pom.xml").toFile()),
                        XPathConstants.NODESET);
        assertThat(IntStream.range(0, libraries.getLength())
                        .mapToObj(at -> libraries.item(at).getTextContent()))
                .isSubsetOf(Files.readString(NOTICE).split("[\\s,]+", -1));
    }

    @Test
    void theNoticeNamesExactlyTheLicencesThatAreBesideIt() throws IOException {
        assertThat(Pattern.compile("\\((\\S+\\.txt)\\)")
                        .matcher(Files.readString(NOTICE))
                        .results()
                        .map(name -> name.group(1)))
                .containsExactlyInAnyOrder(
                        NOTICE.resolveSibling("licenses").toFile().list());
    }
}
