# Programmers 42586, with a mistake: features that finish on one day must ship together.
def solution(progresses, speeds):
    releases, previous = [], 0
    for progress, speed in zip(progresses, speeds):
        days = -((progress - 100) // speed)
        if days >= previous:
            releases.append(0)
        releases[-1] += 1
        previous = days
    return releases
