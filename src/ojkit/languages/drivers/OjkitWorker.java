package ojkit;

import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Runs a program again and again in one JVM, each time with its classes loaded anew, so that its
 * static fields start afresh. process/unix/warm.rs has the protocol. Whatever a case does that could
 * reach the next one ends this worker, and the case then gets a fresh JVM.
 */
class OjkitWorker {
    static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    /** What a class names if it goes around System.in and System.out, or leaves work for the JVM's end. */
    static final String[] UNSAFE_NAMES = {"java/io/File", "java/nio/file/", "java/io/Console", "java/lang/IO", "addShutdownHook"};

    static void serve(String name, String className, String id) throws Exception {
        DataInputStream requests = new DataInputStream(new FileInputStream(FileDescriptor.in));
        OutputStream replies = new FileOutputStream(FileDescriptor.in);
        send(replies, 0);
        while (true) {
            byte[] request = new byte[(int) Long.reverseBytes(requests.readLong())];
            requests.readFully(request);
            String[] words = new String(request, StandardCharsets.UTF_8).split("\0");
            send(replies, 0);
            Object settings = sharedSettings();
            int status = runCase(name, className, id, words);
            if (!settings.equals(sharedSettings())) Runtime.getRuntime().halt(1);
            send(replies, status << 8, 0, 0);
        }
    }

    /** Waits for the threads that a fresh JVM would wait for. Many solutions start one for a larger stack. */
    static void awaitThreads() throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
            if (thread == Thread.currentThread() || thread.isDaemon()) continue;
            thread.join();
            awaitThreads();
            return;
        }
    }

    /** What all classes share, and a thread that is left running. */
    static Object sharedSettings() {
        return Arrays.asList(Thread.activeCount(), Locale.getDefault(), new HashMap<>(System.getProperties()));
    }

    /** Runs the case of a request's words, and gives its exit status. */
    static int runCase(String name, String className, String id, String[] words) throws Exception {
        PrintStream err = neverClosed(FileDescriptor.err);
        System.setOut(neverClosed(FileDescriptor.out));
        System.setErr(err);
        try (InputStream input = new BufferedInputStream(new FileInputStream(words[0]))) {
            System.setIn(input);
            OjkitDriver.run(new FreshLoader(), name, className, id, Arrays.copyOfRange(words, 3, words.length));
            awaitThreads();
            return 0;
        } catch (InvocationTargetException wrapper) {
            if (wrapper.getCause() instanceof OutOfMemoryError) Runtime.getRuntime().halt(1);
            err.println(wrapper.getCause());
            return 1;
        } catch (Throwable other) {
            Runtime.getRuntime().halt(1);
            return 1;
        }
    }

    /**
     * A stream that buffers as a fresh JVM's does, and so loses the same bytes if it is not flushed.
     * Many solutions close System.out when they are done.
     */
    static PrintStream neverClosed(FileDescriptor stream) throws IOException {
        return new PrintStream(new BufferedOutputStream(new FileOutputStream(stream) {
            @Override
            public void close() {}
        }, 128), true, "UTF-8");
    }

    static void send(OutputStream replies, long... numbers) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(8 * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
        for (long number : numbers) bytes.putLong(number);
        replies.write(bytes.array());
    }

    /** Defines the user's classes itself. Those of Java and of Kotlin are loaded only once. */
    static class FreshLoader extends ClassLoader {
        FreshLoader() {
            super(getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith("kotlin.")) return getSystemClassLoader().loadClass(name);
            byte[] bytes = CLASS_FILES.get(name);
            if (bytes == null) {
                bytes = readClassFile(name);
                String text = new String(bytes, StandardCharsets.ISO_8859_1);
                for (String unsafe : UNSAFE_NAMES) if (text.contains(unsafe)) Runtime.getRuntime().halt(1);
                CLASS_FILES.put(name, bytes);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }

        static byte[] readClassFile(String name) throws ClassNotFoundException {
            try (InputStream file = getSystemResourceAsStream(name.replace('.', '/').concat(".class"))) {
                if (file == null) throw new ClassNotFoundException(name);
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                for (int next; (next = file.read()) >= 0; ) bytes.write(next);
                return bytes.toByteArray();
            } catch (IOException cause) {
                throw new ClassNotFoundException(name, cause);
            }
        }
    }
}
