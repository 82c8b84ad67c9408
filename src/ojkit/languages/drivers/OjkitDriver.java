package ojkit; // apart from the solution, whose classes may be called Object or List

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Usage: OjkitDriver list FOLDER|JAR, or
 * OjkitDriver main|solution ORIGINAL_FILE COPY_NAME CLASS METHOD_ID [ARGUMENT...]
 *
 * <p>Written for Java 8. Uses no lambda and no string concatenation on the path of a run: both slow
 * the JVM's start.
 */
public class OjkitDriver {
    public static void main(String[] words) throws Throwable {
        if (words[0].equals("list")) {
            list(new File(words[1]));
            return;
        }
        String[] rest = Arrays.copyOfRange(words, 5, words.length);
        if (rest.length == 1 && rest[0].equals("--ojkit-serve")) OjkitWorker.serve(words[0], words[3], words[4]);
        try {
            run(OjkitDriver.class.getClassLoader(), words[0], words[3], words[4], rest);
        } catch (InvocationTargetException wrapper) {
            throw withOwnFrames(wrapper.getCause(), words[2], words[1]);
        }
    }

    /** Calls a main with the words of one run, or a solution, whose result goes to the file of the last word. */
    static void run(ClassLoader loader, String name, String className, String id, String[] words) throws Exception {
        Method method = find(loader, className, name, id);
        if (name.equals("solution")) {
            call(method, words[words.length - 1]);
        } else {
            Object receiver = receiver(method, Class.forName(className, false, loader));
            method.invoke(receiver, Arrays.copyOf(new Object[] {words}, method.getParameterCount()));
        }
    }

    /** The methods that a class declares, and then each main that it inherits. Java starts no private main. */
    static List<Method> methodsOf(ClassLoader loader, String className) throws Exception {
        Class<?> own = Class.forName(className, false, loader);
        List<Method> all = new ArrayList<>();
        for (Class<?> type = own; type != null; type = type.getSuperclass()) {
            all.addAll(Arrays.asList(type.getDeclaredMethods()));
        }
        all.addAll(Arrays.asList(own.getMethods())); // those of its interfaces
        List<Method> methods = new ArrayList<>();
        for (Method method : all) {
            int modifiers = method.getModifiers();
            boolean canStart = Modifier.isStatic(modifiers) || !Modifier.isAbstract(own.getModifiers());
            boolean isMain = method.getName().equals("main");
            if (isMain ? canStart && !Modifier.isPrivate(modifiers) : method.getDeclaringClass() == own) methods.add(method);
        }
        return methods;
    }

    static Method find(ClassLoader loader, String className, String name, String id) throws Exception {
        for (Method method : className.isEmpty() ? new ArrayList<Method>() : methodsOf(loader, className)) {
            if (method.getName().equals(name) && Arrays.toString(method.getParameterTypes()).equals(id)) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException("no class has a method " + name + " that Java can call");
    }

    static Object receiver(Method method, Class<?> type) throws Exception {
        if (Modifier.isStatic(method.getModifiers())) return null;
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** Prints each main and each solution: name, class, id, access and types, with tabs between. */
    static void list(File classes) throws Exception {
        List<String> files = new ArrayList<>();
        if (classes.isDirectory()) {
            addFiles(classes, "", files);
        } else {
            try (ZipFile jar = new ZipFile(classes)) {
                for (ZipEntry entry : Collections.list(jar.entries())) files.add(entry.getName());
            }
        }
        for (String file : files) {
            if (!file.endsWith(".class") || file.matches("(kotlin|META-INF|org/(intellij|jetbrains))/.*")) continue;
            String className = file.substring(0, file.length() - 6).replace('/', '.');
            for (Method method : methodsOf(OjkitDriver.class.getClassLoader(), className)) {
                String id = Arrays.toString(method.getParameterTypes());
                boolean isMain = method.getName().equals("main") && id.matches("\\[(class \\[Ljava.lang.String;)?]");
                if (!isMain && !method.getName().equals("solution")) continue;
                StringBuilder types = new StringBuilder(describe(method.getGenericReturnType()));
                for (Type type : method.getGenericParameterTypes()) types.append(' ').append(describe(type));
                String access = Modifier.isPublic(method.getModifiers()) ? "public" : "other";
                System.out.println(String.join("\t", method.getName(), className, id, access, types));
            }
        }
    }

    static void addFiles(File folder, String prefix, List<String> files) {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) addFiles(file, prefix + file.getName() + "/", files);
            else files.add(prefix + file.getName());
        }
    }

    /** The type of the items of an array or a list; null for any other type. */
    static Type itemOf(Type type) {
        if (type instanceof Class) return ((Class<?>) type).getComponentType();
        if (!(type instanceof ParameterizedType)) return null;
        ParameterizedType generic = (ParameterizedType) type;
        if (!((Class<?>) generic.getRawType()).isAssignableFrom(ArrayList.class)) return null;
        Type item = generic.getActualTypeArguments()[0];
        return item instanceof WildcardType ? ((WildcardType) item).getUpperBounds()[0] : item;
    }

    static String describe(Type type) {
        if (itemOf(type) != null) return describe(itemOf(type)).concat("[]");
        if (type == int.class || type == Integer.class) return "i32";
        if (type == long.class || type == Long.class) return "i64";
        if (type == short.class || type == Short.class) return "i16";
        if (type == byte.class || type == Byte.class) return "i8";
        if (type == double.class || type == Double.class || type == float.class || type == Float.class) return "double";
        if (type == boolean.class || type == Boolean.class) return "bool";
        if (type == char.class || type == Character.class) return "char";
        return type == String.class ? "string" : "?";
    }

    static void call(Method method, String resultPath) throws Exception {
        long started = System.nanoTime();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            line = input.readLine().concat("]");
            at = 0;
            arguments[i] = read(types[i]);
        }
        line = null;
        long called = System.nanoTime();
        Object result = method.invoke(receiver(method, method.getDeclaringClass()), arguments);
        long returned = System.nanoTime();
        try (Writer file = new OutputStreamWriter(new FileOutputStream(resultPath), StandardCharsets.UTF_8)) {
            file.append(write(result, new StringBuilder()).append('\n')).flush();
            file.append(Long.toString((called - started + System.nanoTime() - returned) / 1000));
        }
    }

    /** The argument that is being read, which the harness has made sure fits its type. */
    static String line;
    static int at;

    static Object read(Type type) {
        Type item = itemOf(type);
        if (item != null) {
            ArrayList<Object> items = new ArrayList<>();
            for (at++; line.charAt(at) != ']'; at += line.charAt(at) == ',' ? 1 : 0) items.add(read(item));
            at++;
            if (!(type instanceof Class)) return items;
            Object array = Array.newInstance((Class<?>) item, items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
            return array;
        }
        if (line.charAt(at) == '"') return type == String.class ? readString() : (Object) readString().charAt(0);
        int start = at;
        while (line.charAt(at) != ',' && line.charAt(at) != ']') at++;
        String word = line.substring(start, at);
        switch (describe(type)) {
            case "i32": return Integer.valueOf(word);
            case "i64": return Long.valueOf(word);
            case "i16": return Short.valueOf(word);
            case "i8": return Byte.valueOf(word);
            case "bool": return Boolean.valueOf(word);
            default: return type == float.class || type == Float.class ? (Object) Float.valueOf(word) : Double.valueOf(word);
        }
    }

    static String readString() {
        StringBuilder text = new StringBuilder();
        for (at++; line.charAt(at) != '"'; at++) {
            char letter = line.charAt(at);
            if (letter == '\\') {
                letter = line.charAt(++at);
                if (letter == 'u') letter = (char) Integer.parseInt(line.substring(at + 1, (at += 4) + 1), 16);
                else if (letter == 'n') letter = '\n';
            }
            text.append(letter);
        }
        at++;
        return text.toString();
    }

    static StringBuilder write(Object value, StringBuilder json) {
        if (value == null || value instanceof Number || value instanceof Boolean) return json.append(value);
        if (value instanceof CharSequence || value instanceof Character) {
            json.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter >= ' ' && letter != '"' && letter != '\\') json.append(letter);
                else json.append(letter < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(letter));
            }
            return json.append('"');
        }
        Object array = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
        if (!array.getClass().isArray()) return write(value.toString(), json.append("{\"object\":")).append('}');
        json.append('[');
        for (int i = 0; i < Array.getLength(array); i++) write(Array.get(array, i), i > 0 ? json.append(',') : json);
        return json.append(']');
    }

    /** Drops the frames below the solution's, and names the user's file in place of its copy. */
    static Throwable withOwnFrames(Throwable error, String copy, String original) {
        StackTraceElement[] frames = error.getStackTrace();
        int kept = 0;
        for (int i = 0; i < frames.length; i++) {
            StackTraceElement frame = frames[i];
            if (copy.equals(frame.getFileName())) {
                frames[i] = new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), original, frame.getLineNumber());
                kept = i + 1;
            }
        }
        error.setStackTrace(Arrays.copyOf(frames, Math.min(kept, 10)));
        return error;
    }
}
