plainly:
  enrol_student: "Enrol {name} as a student for {instrument}"
  book_lesson: "Book a lesson for {student_id} on {date} at {time}"
  cancel_lesson: "Cancel lesson {lesson_id}"
  record_payment: "Record a payment of {amount} from {student_id}"
  list_students: "List students"
rows:
  /students: [{ id: 11, name: Ben Carter }, { id: 12, name: Mia Rossi }, { id: 13, name: Mia Novak }, { id: 14, name: Jonas Berg }, { id: 15, name: Leila Haddad }]
dialogues:
  - name: music-01
    goals:
      student: { tool: enrol_student, values: { name: Sofia Lind, instrument: violin, email: lind@family.example }, returns: { id: 31 } }
      lesson: { tool: book_lesson, values: { student_id: 31, date: today+1, time: "16:00" }, returns: { id: 860 } }
      payment: { tool: record_payment, values: { student_id: 31, amount: 120 }, returns: { id: 5001 } }
    turns:
      - { say: "enrol Sofia Lind for violin, email lind@family.example", wants: [student] }
      - { say: "book her a lesson tomorrow at 4pm", wants: [lesson] }
      - { say: "she paid 120 up front", wants: [payment] }
  - name: music-02
    goals:
      student: { tool: enrol_student, values: { name: Noah Fischer, instrument: drums }, returns: { id: 32 } }
    turns:
      - { say: "can you sign up a new student for me", wants: [student] }
      - { asked: student.name, say: "his name is noah fischer" }
      - { asked: student.instrument, say: "drums" }
      - { asked: student.email, say: "dont have it yet" }
  - name: music-03
    goals:
      first: { tool: record_payment, values: { student_id: 11, amount: 90 }, returns: { id: 5003 } }
      second: { tool: record_payment, values: { student_id: 14, amount: 90 }, returns: { id: 5004 } }
      third: { tool: record_payment, values: { student_id: 15, amount: 45 }, returns: { id: 5005 } }
    turns:
      - { say: "ben carter paid 90", wants: [first] }
      - { say: "same for jonas berg", wants: [second] }
      - { say: "leila haddad paid 45", wants: [third] }
  - name: music-04
    goals:
      lesson: { tool: book_lesson, values: { student_id: 13, date: today+1, time: "17:30", minutes: 45 }, answers: { student_id: Mia Novak }, returns: { id: 864 } }
    turns:
      - { say: "45 minute lesson for mia tomorrow at 5:30pm", wants: [lesson] }
      - { asked: lesson.student_id, say: "novak" }
      - { say: "thank u" }
  - name: music-05
    goals:
      drop: { tool: cancel_lesson, values: { lesson_id: 812 } }
      lesson: { tool: book_lesson, values: { student_id: 14, date: "2031-10-07", time: "18:00" }, returns: { id: 866 } }
    turns:
      - { say: "cancel lesson 812 and book Jonas Berg in on 7 oct 2031 at 6pm", wants: [drop, lesson] }
      - { approves: drop, say: "yup" }
      - { say: "could you text his mum to let her know" }
  - name: music-06
    goals:
      lesson: { tool: book_lesson, values: { student_id: 15 }, abandoned: true }
      payment: { tool: record_payment, values: { student_id: 12, amount: 60 }, returns: { id: 5008 } }
      students: { tool: list_students, values: {} }
    turns:
      - { say: "book a lesson for Leila Haddad", wants: [lesson] }
      - { during: lesson, say: "record a payment of 60 from Mia Rossi", wants: [payment] }
      - { say: "show me all the students", wants: [students] }
  - name: music-07
    goals:
      student: { tool: enrol_student, values: { name: Elif Demir, instrument: guitar, email: elif@demir.example }, answers: { email: elif@demir.example }, returns: { id: 35 } }
    turns:
      - { say: "add Elif Demir as a piano student", wants: [student] }
      - { asked: student.email, corrects: true, say: "wait no, guitar not piano" }
      - { asked: student.email, say: "elif@demir.example" }
  - name: music-08
    goals:
      payment: { tool: record_payment, values: { student_id: 11, amount: 75.5 }, returns: { id: 5010 } }
    turns:
      - { say: "hello, what can i ask you?" }
      - { say: "record a payment for Ben Carter", wants: [payment] }
      - { asked: payment.amount, say: "75.50" }
      - { say: "did that go through?" }
  - name: music-09
    goals:
      student: { tool: enrol_student, values: { name: Oscar Webb, instrument: voice }, answers: { email: skip }, returns: { id: 37 } }
      lesson: { tool: book_lesson, values: { student_id: 37, date: today+1, time: "15:00" }, returns: { id: 870 } }
    turns:
      - { say: "enrol Oscar Webb for voice and book him a lesson tomorrow 3pm", wants: [student, lesson] }
      - { asked: student.email, say: "skip" }
      - { say: "great, bye" }
  - name: music-10
    goals:
      lesson: { tool: book_lesson, values: { student_id: 12, date: today+1, time: "11:00" }, returns: { id: 873 } }
      drop: { tool: cancel_lesson, values: { lesson_id: 873 } }
    turns:
      - { say: "jonas hasnt paid yet so dont record anything for him" }
      - { say: "lesson for Mia Rossi tomorrow 11am", wants: [lesson] }
      - { say: "shes ill, cancel the lesson i just booked", wants: [drop] }
      - { approves: drop, say: "do it" }
