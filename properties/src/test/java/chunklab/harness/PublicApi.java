package chunklab.harness;

import static java.util.stream.Collectors.joining;

import chunklab.Internal;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a program can use of a library, as lines of the form {@code type: fact}. A later version keeps every line.
 *
 * <p>It needs no test library, so that {@code java PublicApi.java CLASSES} records a release. What is {@link Internal} is
 * not listed. Nor is what a type inherits from the JDK, since that differs from one JDK to the next.
 */
public final class PublicApi {
    private static final String EXTENSIBLE = "can be extended";
    private static final String ABSTRACT = "subtypes must implement ";

    private PublicApi() {}

    public static void main(String[] arguments) throws Exception {
        of(Path.of(arguments[0])).forEach(System.out::println);
    }

    /** The released lines that are gone, and the new duties of types that a program may have extended. */
    static List<String> breaks(Collection<String> released, Set<String> now) {
        Set<String> before = new HashSet<>(released);
        Stream<String> lost = released.stream()
                .filter(line -> !line.contains(ABSTRACT))
                .filter(line -> !now.contains(line) && !now.contains(line.replace(": protected ", ": public ")))
                .map(line -> "no longer so: " + line);
        Stream<String> demanded = now.stream()
                .filter(line -> line.contains(ABSTRACT) && !before.contains(line))
                .filter(line -> before.contains(line.substring(0, line.indexOf(ABSTRACT)) + EXTENSIBLE))
                .map(line -> "newly so: " + line);
        return Stream.concat(lost, demanded).toList();
    }

    /** Of a jar or a folder of classes. What they depend on must be on the class path. */
    static SortedSet<String> of(Path library) throws IOException, ReflectiveOperationException {
        SortedSet<String> lines = new TreeSet<>();
        try (FileSystem jar = Files.isDirectory(library) ? null : FileSystems.newFileSystem(library);
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {library.toUri().toURL()}, PublicApi.class.getClassLoader())) {
            for (String name : classNames(jar == null ? library : jar.getPath("/"))) {
                Class<?> type = Class.forName(name, false, loader);
                if (isVisible(type)) {
                    facts(type).forEach(fact -> lines.add(name + ": " + fact.replace("java.lang.", "")));
                }
            }
        }
        return lines;
    }

    private static List<String> classNames(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.map(file -> root.relativize(file).toString())
                    .filter(name -> name.endsWith(".class") && !name.endsWith("-info.class"))
                    .map(name -> name.replace(".class", "")
                            .replace(File.separatorChar, '.')
                            .replace('/', '.'))
                    .toList();
        }
    }

    private static List<String> facts(Class<?> type) throws IllegalAccessException {
        boolean concrete = !Modifier.isAbstract(type.getModifiers());
        boolean constructible = Arrays.stream(type.getDeclaredConstructors()).anyMatch(PublicApi::isVisible);
        boolean extensible =
                !Modifier.isFinal(type.getModifiers()) && !type.isSealed() && (type.isInterface() || constructible);
        List<String> facts = new ArrayList<>();
        facts.add(modifiers(type.getModifiers())
                + (type.isInterface() ? "interface" : "class")
                + typeParameters(type.getTypeParameters()));
        if (extensible) {
            facts.add(EXTENSIBLE);
        }
        if (concrete && constructible) {
            facts.add("can be instantiated");
        }
        Arrays.stream(type.getDeclaredConstructors())
                .filter(PublicApi::isVisible)
                .forEach(constructor -> facts.add(declaration(constructor, "new")));
        Set<String> overridden = new HashSet<>();
        for (Class<?> owner : lineage(type).toList()) {
            Stream.concat(Stream.ofNullable(owner.getGenericSuperclass()), Arrays.stream(owner.getGenericInterfaces()))
                    .filter(parent -> !(parent instanceof Class<?> plain) || isVisible(plain))
                    .filter(parent -> parent != Object.class)
                    .forEach(parent -> facts.add("is a " + parent.getTypeName()));
            for (Field field : owner.getDeclaredFields()) {
                if (isVisible(field)) {
                    facts.addAll(facts(field));
                }
            }
            for (Method method : owner.getDeclaredMethods()) {
                boolean inherited = owner == type || !owner.isInterface() || !Modifier.isStatic(method.getModifiers());
                if (isVisible(method) && inherited && overridden.add(signature(method))) {
                    facts.add(
                            declaration(method, method.getGenericReturnType().getTypeName() + " " + method.getName()));
                    if (extensible && (method.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) == 0) {
                        facts.add("subtypes may override " + signature(method));
                    }
                }
            }
        }
        if (extensible) {
            // getMethods also has what a newly extended interface of the JDK demands, but nothing protected.
            Stream.concat(Arrays.stream(type.getMethods()), Arrays.stream(type.getDeclaredMethods()))
                    .filter(method -> Modifier.isAbstract(method.getModifiers()))
                    .forEach(method -> facts.add(ABSTRACT + signature(method)));
        }
        return facts;
    }

    /** A constant's value is copied into the programs that use it, so it is a fact too. */
    private static List<String> facts(Field field) throws IllegalAccessException {
        String declaration =
                modifiers(field.getModifiers()) + field.getGenericType().getTypeName() + " " + field.getName();
        if (!Modifier.isFinal(field.getModifiers())) {
            return List.of(declaration, field.getName() + " can be assigned");
        }
        if (Modifier.isStatic(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class)) {
            field.setAccessible(true);
            return List.of(declaration + " = " + field.get(null));
        }
        return List.of(declaration);
    }

    /** The type and its supertypes outside the JDK, each before those that it overrides. */
    private static Stream<Class<?>> lineage(Class<?> type) {
        Stream<Class<?>> parents =
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
        return Stream.concat(
                Stream.of(type),
                parents.filter(parent -> !parent.getModule().isNamed() && !isInternal(parent))
                        .flatMap(PublicApi::lineage));
    }

    private static String declaration(Executable member, String name) {
        String parameters = list(member.getGenericParameterTypes(), Type::getTypeName);
        String checked = Arrays.stream(member.getGenericExceptionTypes())
                .filter(thrown -> !(thrown instanceof Class<?> plain)
                        || !(RuntimeException.class.isAssignableFrom(plain) || Error.class.isAssignableFrom(plain)))
                .map(Type::getTypeName)
                .sorted()
                .collect(joining(", "));
        return modifiers(member.getModifiers())
                + (typeParameters(member.getTypeParameters()) + " " + name).strip()
                + "(" + (member.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")"
                + (checked.isEmpty() ? "" : " throws " + checked);
    }

    private static String signature(Method method) {
        return method.getName() + "(" + list(method.getParameterTypes(), Class::getTypeName) + ")";
    }

    private static String typeParameters(TypeVariable<?>[] variables) {
        String all = list(variables, one -> one.getName() + " extends " + list(one.getBounds(), Type::getTypeName));
        return all.isEmpty() ? "" : "<" + all.replace(" extends java.lang.Object", "") + ">";
    }

    private static String modifiers(int all) {
        return Modifier.toString(all & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC)) + " ";
    }

    private static <T> String list(T[] items, Function<T, String> name) {
        return Arrays.stream(items).map(name).collect(joining(", "));
    }

    private static boolean isVisible(Member member) {
        return !member.isSynthetic()
                && (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && !isInternal((AnnotatedElement) member);
    }

    private static boolean isVisible(Class<?> type) {
        return (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && !isInternal(type)
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static boolean isInternal(AnnotatedElement element) {
        return element.isAnnotationPresent(Internal.class);
    }
}
