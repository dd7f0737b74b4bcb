package chunklab.reports.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import chunklab.reports.json.Json;
import chunklab.reports.json.OutputFile;
import chunklab.reports.records.Advice;
import chunklab.reports.records.Trouble;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report, as its template sees it: the answers first, then a section for each question. */
public record Page(
        String title,
        String lede,
        List<String> warnings,
        List<Advice> advice,
        List<Section> sections,
        Map<String, String> setup,
        Download download,
        Front front) {
    /** What comes before even the advice. {@code headline} may be empty. */
    public record Front(List<Trouble> troubles, String headline) {}

    public Page(
            String title,
            String lede,
            List<String> warnings,
            List<Advice> advice,
            List<Section> sections,
            Map<String, String> setup,
            Download download) {
        this(title, lede, warnings, advice, sections, setup, download, new Front(List.of(), ""));
    }

    /** A card for each answer, with all its lines. What was gained leads, and then what there is to change. */
    public List<List<Advice>> cards() {
        return advice.stream()
                .collect(Collectors.groupingBy(Advice::topic, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing(card ->
                        card.get(0).change() == null && !card.get(0).id().equals("observed-gain")))
                .toList();
    }

    /** For a page whose answers stand above it. Folded sections need no entry, since their questions stand close together. */
    public List<Section> contents() {
        return !advice.isEmpty() && sections.stream().anyMatch(Section::folded)
                ? sections.stream().filter(section -> !section.folded()).toList()
                : List.of();
    }
    /** The raw data, inside the page so that it travels with it. {@code json} is empty if there is too much. */
    public record Download(String name, String json) {
        private static final int LARGEST_CHARS = 700_000;

        public static Download of(String name, Object data) {
            String json = Json.forScript(data);
            return new Download(name, json.length() > LARGEST_CHARS ? "" : json);
        }
    }

    private static final TemplateEngine TEMPLATES =
            TemplateEngine.createPrecompiled(null, ContentType.Html, null, "chunklab.reports.templates");

    /** Writes one file that needs nothing else, not even a network. */
    public void writeTo(Path file) throws IOException {
        render("page.jte", this, file);
    }

    public static void render(String template, Object model, Path file) throws IOException {
        StringOutput html = new StringOutput();
        TEMPLATES.render(template, model, html);
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        OutputFile.write(file, html.toString());
    }

    public String style() {
        return resources("page.css", "outline.css");
    }

    public String script() {
        boolean charts =
                sections.stream().flatMap(section -> section.figures().stream()).anyMatch(Figure::needsCharts);
        return (charts ? resource("/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js") + "\n" : "")
                + resources(
                        "probe.js",
                        "axes.js",
                        "charts.js",
                        "workers.js",
                        "drawings.js",
                        "maps.js",
                        "steps.js",
                        "page.js",
                        "terms.js",
                        "folds.js");
    }

    public static String resources(String... names) {
        return Stream.of(names).map(Page::resource).collect(Collectors.joining());
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
