fun main() {
    val input = System.`in`.bufferedReader()
}
