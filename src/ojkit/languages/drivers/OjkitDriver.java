package ojkit; // apart from the solution, whose classes may be called Object or List

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Usage: OjkitDriver main|solution ORIGINAL_FILE COPY_NAME CLASS,CLASS... [ARGUMENT...]
 *
 * <p>Uses no lambda and no string concatenation on its usual path: both slow the JVM's start.
 */
public class OjkitDriver {
    public static void main(String[] words) throws Throwable {
        String[] rest = Arrays.copyOfRange(words, 4, words.length);
        boolean function = words[0].equals("solution");
        Object[] arguments = function ? readArguments() : new Object[] {rest};
        Method method = find(words[3].split(","), words[0], arguments);
        method.setAccessible(true);
        try {
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            Object result = method.invoke(receiver, arguments);
            if (function) {
                try (PrintWriter file = new PrintWriter(rest[rest.length - 1], "UTF-8")) {
                    file.println(result);
                }
            }
        } catch (InvocationTargetException wrapper) {
            throw withOwnFrames(wrapper.getCause(), words[2], words[1]);
        }
    }

    /** The method that takes these arguments, preferring the classes that judges start. */
    static Method find(String[] classes, String name, Object[] arguments) throws Exception {
        Method found = null;
        for (String className : classes) {
            Class<?> type = Class.forName(className, false, OjkitDriver.class.getClassLoader());
            boolean usual = type.getSimpleName().equals(name.equals("main") ? "Main" : "Solution");
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name) && takes(method, arguments) && (found == null || usual)) {
                    found = method;
                }
            }
        }
        if (found == null) {
            throw new NoSuchMethodException("no class has a fitting method " + name);
        }
        return found;
    }

    static boolean takes(Method method, Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        boolean fits = types.length == arguments.length;
        for (int i = 0; fits && i < types.length; i++) {
            fits = types[i].isInstance(arguments[i])
                    || types[i].isPrimitive() && arguments[i] instanceof Integer;
        }
        return fits;
    }

    static Object[] readArguments() throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        List<Object> arguments = new ArrayList<>();
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ");
            int[] values = new int[words.length];
            for (int i = 0; i < words.length; i++) values[i] = Integer.parseInt(words[i]);
            if (values.length == 1) {
                arguments.add(values[0]);
                continue;
            }
            int[][] grid = new int[values[0]][];
            for (int row = 0, at = 2; row < grid.length; row++, at += values[1]) {
                grid[row] = Arrays.copyOfRange(values, at, at + values[1]);
            }
            arguments.add(grid);
        }
        return arguments.toArray();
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
