<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" android:orientation="vertical">
  <Button android:id="@+id/b1" android:text="@string/pay" />
  <Button android:id="@+id/b2" android:text="Orders" />
  <Button android:id="@+id/b3" android:text="Empty" />
  <Button android:id="@+id/b4" android:text="Ask" />
  <EditText android:id="@+id/e1" android:hint="Code" android:inputType="textPassword|textNoSuggestions" />
</LinearLayout>
